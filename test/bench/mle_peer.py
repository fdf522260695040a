"""Maximum likelihood for the standard preset in NumPy and SciPy: pooled with clustered errors, and for each subject.

Equal pairs are pooled and the gradient is analytic. Prints JSON. With --polish, Nelder-Mead goes on from each
subject's best point, which passes the kink at r = 1: that is for checking results, not for timing.
"""
import argparse
import json

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

np.seterr(all="ignore")  # unbounded estimates overflow on their way to a boundary
CENTRE = np.array([0.5, 0, 0, -2.5])  # r, log eta, log phi, log mu


class Choices:
    """Distinct pairs, each with its prizes in order, and each lottery's chance of reaching them."""

    def __init__(self, rows: pd.DataFrame):
        columns = [name for name in rows if name.startswith(("prob", "prize"))]
        pairs = rows.groupby(columns).choiceL.agg(["sum", "count"]).reset_index()
        self.left, self.count = pairs["sum"].to_numpy(), pairs["count"].to_numpy()
        sides = [[pairs.filter(regex=rf"^{part}\d+{side}$").to_numpy(float) for part in ("prize", "prob")] for side in "LR"]
        possible = [sorted({*x[p > 0], *y[q > 0]}) for x, p, y, q in zip(*sides[0], *sides[1])]
        width = max(map(len, possible))
        self.prizes = np.array([own + own[-1:] * (width - len(own)) for own in possible])
        self.depth = np.where(self.prizes > 0, np.log(self.prizes / self.prizes[:, -1:]), 0)
        reach = [((x[:, None] >= self.prizes[:, 1:, None]) * p[:, None]).sum(2) / p.sum(1)[:, None] for x, p in sides]
        self.tails = np.array(reach).round(12)
        self.inside = (self.tails > 0) & (self.tails < 1)
        self.loglog = np.log(-np.log(np.where(self.inside, self.tails, 0.5)))

    def loss(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus the log-likelihood, and its gradient."""
        phi, precision = np.exp(theta[2]), np.exp(-theta[3])
        # Without expm1, rounding near r = 1 makes false maxima.
        less_one = np.where(self.prizes > 0, np.expm1((1 - theta[0]) * self.depth), -1)
        span = -less_one[:, :1]
        level = 1 + less_one / span
        rate = -self.depth * (1 + less_one)
        by_r = (rate - (1 - level) * rate[:, :1]) / span
        if theta[0] >= 1:
            limit = self.prizes[:, :1] == 0
            level, by_r = np.where(limit, self.prizes > 0, level), np.where(limit, 0, by_r)
        exponent = self.inside * np.exp(np.minimum(theta[1] + phi * self.loglog, 50))
        weight = np.where(self.inside, np.exp(-exponent), self.tails)
        steps = np.diff(level)

        def gap(weights: np.ndarray, rises: np.ndarray) -> np.ndarray:
            return precision * ((weights[0] - weights[1]) * rises).sum(1)

        index, by_eta = gap(weight, steps), -weight * exponent
        slopes = np.array([gap(weight, np.diff(by_r)), gap(by_eta, steps), gap(by_eta * phi * self.loglog, steps), -index])
        value = self.left @ np.logaddexp(0, -index) + (self.count - self.left) @ np.logaddexp(0, index)
        return (value, slopes @ (self.count * expit(index) - self.left)) if np.isfinite(value) else (1e10, np.zeros(4))

    def maximum(self, starts: np.ndarray, polish: bool):
        climbs = (minimize(self.loss, start, jac=True, method="L-BFGS-B") for start in starts)
        best = min(climbs, key=lambda climb: climb.fun)
        for _ in range(2 * polish):
            options = dict(xatol=1e-9, fatol=1e-11, maxfev=2000)
            best = minimize(lambda theta: self.loss(theta)[0], best.x, method="Nelder-Mead", options=options)
        return best


def natural(theta: np.ndarray) -> np.ndarray:
    return np.array([theta[0], *np.exp(theta[1:])])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("choices")
parser.add_argument("--starts", type=int, default=40)
parser.add_argument("--polish", action="store_true")
args = parser.parse_args()

table = pd.read_csv(args.choices, dtype={"sid": str})
starts = CENTRE + np.random.default_rng(1).normal(size=(args.starts, 4))
everyone, subjects = Choices(table), {sid: Choices(rows) for sid, rows in table.groupby("sid")}
pooled = everyone.maximum(starts, args.polish)
bread = np.linalg.inv([(everyone.loss(pooled.x + h)[1] - everyone.loss(pooled.x - h)[1]) / 2e-5 for h in 1e-5 * np.eye(4)])
scores = np.array([own.loss(pooled.x)[1] for own in subjects.values()])
covariance = bread @ scores.T @ scores @ bread * len(scores) / (len(scores) - 1)
errors = np.sqrt(np.diag(covariance)) * [1, *np.exp(pooled.x[1:])]
peaks = {sid: own.maximum(starts, args.polish) for sid, own in subjects.items()}
print(
    json.dumps(
        dict(
            pooled=dict(estimates=natural(pooled.x).tolist(), errors=errors.tolist(), log_likelihood=-pooled.fun),
            subjects={sid: dict(estimates=natural(peak.x).clip(max=1e300).tolist(), log_likelihood=-peak.fun) for sid, peak in peaks.items()},
        )
    )
)
