"""The posterior of Andersen et al.'s (2008) study under preset standard, without any Markov chain.

Usage: integrated_peer.py andersen2008.dta SUMMARY.csv [--points 23] [--draws 8000] [--seed 1]
Each subject is integrated out over 2^points fixed quasi-random points, so no mode can hold anything still. The
population is then importance-sampled from its marginal posterior. It is also worked out from half the points.
The printed errors leave out that of the points, which is the larger. Compare several seeds.
"""
import argparse
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import ndtri, softmax

NAMES, CENTRE = ["r", "eta", "phi", "mu"], np.array([0.5, 0, 0, -2.5])
PAIRS, BLOCK = list(combinations(range(4), 2)), 4096
# The points spread this many times as far as the population.
WIDER = 1.6


def read(path: str):
    """Subjects' ids, the distinct pairs, and each subject's counts of left and then of right in each pair."""
    rows = pd.read_stata(path, convert_categoricals=False).query("ra == 1 and choices in (0, 1)")
    columns = ["RowProbA", "Vprizea1", "Vprizea2", "Vprizeb1", "Vprizeb2"]
    pairs, pair = np.unique(rows[columns].to_numpy(float).round(6), axis=0, return_inverse=True)
    ids, subject = np.unique(rows.id.astype(int), return_inverse=True)
    counts = np.zeros((len(ids), 2 * len(pairs)), np.float32)
    np.add.at(counts, (subject, pair + len(pairs) * rows.choices.to_numpy(int)), 1)
    return ids, pairs, counts


def likelihoods(pairs: np.ndarray, counts: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Subjects by points. The right lottery has the highest prize and the lowest, unless the high prizes are sure."""
    r, eta, phi, mu = np.float32(theta[:, 0].clip(-12, 12)), *np.exp(np.float32(theta[:, 1:].T).clip(-25, 25))
    p, logs = np.float32(pairs[:, :1]), np.float32(np.log(pairs[:, 1:] / pairs[:, 4:]).T[..., None])
    assert (logs[2] > logs[0]).all() and (logs[0] > logs[1]).all() and (logs[1] > 0).all()
    power = np.where(r == 1, np.float32(1e-7), 1 - r)
    high, low = np.expm1(logs[:2] * power) / np.expm1(logs[2] * power)
    with np.errstate(over="ignore"):
        w = np.exp(-eta * np.abs(np.log(p)) ** phi)
    index = np.where(p == 1, -1, w * high + (1 - w) * low - w) / mu
    rest = np.log1p(np.exp(-np.abs(index).clip(0, 40)))
    return np.exp(-(counts @ np.vstack([rest + np.maximum(-index, 0), rest + np.maximum(index, 0)])).clip(0, 60))


def fixed_points(data, around: tuple, points: int, kept: int, seed: int) -> list:
    """Points far around a population, in blocks, each with every subject's likelihood over the point's density.

    Some subjects have a narrow mode far out, which takes millions of points to hit. Most of those matter to nobody, so
    each is kept with a chance that follows its share in the subjects' posteriors, and is weighted by the inverse.
    """
    sobol, rng, blocks = stats.qmc.Sobol(4, seed=seed), np.random.default_rng(seed), []

    def block():
        z = ndtri(sobol.random(BLOCK).clip(1e-9, 1 - 1e-9)) * WIDER
        radius = (z**2).sum(1)
        weighted = likelihoods(*data, around[0] + z @ around[1].T) * np.float32(1e8 * np.exp(radius / WIDER**2 / 2))
        return around[0] + z @ around[1].T, weighted, np.float32((1 + radius / 10) ** -7)

    pilot = [block() for _ in range(32)]
    marginal = sum(weighted @ reference for _, weighted, reference in pilot)[:, None]

    def importance(weighted, reference):
        return np.sqrt(((weighted / marginal).clip(1e-15) ** 2).sum(0)) * reference

    rate = kept / 2**points / np.mean([importance(*each[1:]) for each in pilot])
    for _ in range(2**points // BLOCK):
        theta, weighted, reference = block()
        chance = (rate * importance(weighted, reference)).clip(1e-5, 1)
        keep = rng.random(BLOCK) < chance
        blocks.append((theta[keep], weighted[:, keep] / chance[keep]))
    parts = np.array_split(np.arange(len(blocks)), 2 * max(1, kept // BLOCK))
    return [(np.vstack([blocks[k][0] for k in part]), np.hstack([blocks[k][1] for k in part])) for part in parts]


def populations(x: np.ndarray):
    """Means, sds, Cholesky factors of the correlations and log priors, from means, log sds and atanh partial correlations."""
    m, s, partial = x[:, :4], np.exp(x[:, 4:8]), np.tanh(x[:, 8:])
    prior = -0.5 * ((m - CENTRE) ** 2).sum(1) + (np.log(s) - 0.5 * (s / 0.5) ** 2).sum(1)
    chol = np.tile(np.eye(4), (len(x), 1, 1))
    for (a, b), z in zip(PAIRS, partial.T):
        chol[:, b, a] = z * chol[:, b, b]
        chol[:, b, b] *= np.sqrt(1 - z**2)
        # Under LKJ(2), the partial correlations of column a are independent, and beta with both shapes 3 - a / 2.
        prior += (3 - a / 2) * np.log1p(-z**2)
    return m, s, chol, prior


def densities(x: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Populations by points, up to a constant. The floor keeps clear of subnormal numbers, which are slow."""
    m, s, chol, _ = populations(x)
    inverse, d, offset = np.linalg.inv(s[:, :, None] * chol), theta - CENTRE, m - CENTRE
    precision = inverse.swapaxes(1, 2) @ inverse
    slope = np.einsum("nab,nb->na", precision, offset)
    constant = np.log(np.einsum("naa->na", inverse)).sum(1) - 0.5 * (slope * offset).sum(1)
    quadratic = np.column_stack([constant, slope, -0.5 * precision.reshape(-1, 16)])
    features = np.column_stack([np.ones(len(d)), d, (d[:, :, None] * d[:, None]).reshape(-1, 16)])
    return np.exp((np.float32(quadratic) @ np.float32(features).T).clip(-40))


def marginals(x: np.ndarray, blocks: list) -> np.ndarray:
    """Populations by subjects, up to a constant."""
    return sum(np.float64(densities(x, theta) @ weighted.T) for theta, weighted in blocks)


def subject_moments(x: np.ndarray, blocks: list) -> np.ndarray:
    """Each subject's posterior means and mean squares, given draws of the population."""
    shares, total = np.float32(1 / marginals(x, blocks).T / len(x)), 0
    for theta, weighted in blocks:
        natural = np.column_stack([theta[:, 0], np.exp(theta[:, 1:])])
        total += (shares @ densities(x, theta) * weighted) @ np.column_stack([natural, natural**2])
    return total


def variables(x: np.ndarray) -> dict:
    m, s, chol, _ = populations(x)
    cor = chol @ chol.swapaxes(1, 2)
    named = {f"{row}[{name}]": v[:, k] for row, v in (("mean", m), ("sd", s)) for k, name in enumerate(NAMES)}
    return named | {f"cor[{NAMES[a]},{NAMES[b]}]": cor[:, a, b] for a, b in PAIRS}


def summary_of(x: np.ndarray, w: np.ndarray) -> pd.DataFrame:
    def row(name: str, v: np.ndarray) -> dict:
        q5, q95 = np.quantile(v, [0.05, 0.95], weights=w, method="inverted_cdf")
        off = v - w @ v
        error = np.sqrt(w**2 @ ((v <= q5) - 0.05) ** 2)
        around_q5 = np.quantile(v, [max(0.05 - error, 0), 0.05 + error], weights=w, method="inverted_cdf")
        return dict(variable=name, mean=w @ v, sd=np.sqrt(w @ off**2), q5=q5, q95=q95, mcse_mean=np.sqrt(w**2 @ off**2),
                    mcse_q5=np.ptp(around_q5) / 2, ess_bulk=1 / (w @ w))

    return pd.DataFrame(row(*item) for item in variables(x).items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("choices")
    parser.add_argument("summary")
    for name, default in dict(points=23, draws=8000, seed=1).items():
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    ids, *data = read(args.choices)
    rng = np.random.default_rng(args.seed)
    centre, shape = np.r_[CENTRE, np.full(4, -0.5), np.zeros(6)], 0.04 * np.eye(14)

    def points_now(points: int, kept: int) -> list:
        m, s, chol, _ = populations(centre[None])
        return fixed_points(data, (m[0], s.T * chol[0]), points, kept, args.seed)

    def draw(count: int):
        proposal = stats.multivariate_t(centre, shape, df=8, seed=rng)
        x = proposal.rvs(count)
        return x, populations(x)[3] - proposal.logpdf(x)

    # The proposal for the population starts from the prior's centre, and moves to the moments of tempered weights.
    for points, kept, rounds in ((17, 2**13, 5), (18, 2**13, 5), (21, 2**15, 3)):
        blocks = points_now(points, kept)
        for _ in range(rounds):
            x, logs = draw(3000)
            logs += np.log(marginals(x, blocks)).sum(1)
            w = next(w for power in 0.9 ** np.arange(99) if (w := softmax(power * logs)) @ w < 1 / 200)
            centre, shape = w @ x, np.cov(x.T, aweights=w)

    blocks, (x, prior) = points_now(args.points, 2 ** (args.points - 5)), draw(args.draws)
    first, second = marginals(x, blocks[: len(blocks) // 2]), marginals(x, blocks[len(blocks) // 2 :])
    logs = [prior + np.log(own).sum(1) for own in (first, first + second)]
    tables = [summary_of(x, softmax(own)) for own in logs]
    for label, table in zip(("Half the points", "All the points"), tables):
        print(f"{label}:\n{table.round(4).to_string(index=False)}")
    w = softmax(logs[1])
    print(f"The largest weight is {w.max():.4f}. The proposal's lowest sd[phi] is {np.exp(x[:, 6].min()):.3f}.")

    # Subjects' moments, from separate resamples of the populations, whose scatter gives their error.
    moments = np.array([subject_moments(x[rng.choice(len(x), 100, p=w)], blocks) for _ in range(8)])
    (means, squares), errors = np.split(moments.mean(0), 2, axis=1), moments.std(0, ddof=1) / np.sqrt(len(moments))
    subjects = [
        dict(variable=f"{name}[{sid}]", mean=means[i, k], sd=np.sqrt(squares[i, k] - means[i, k] ** 2), mcse_mean=errors[i, k])
        for k, name in enumerate(NAMES) for i, sid in enumerate(ids)
    ]
    pd.concat([tables[1], pd.DataFrame(subjects)]).to_csv(args.summary, index=False, float_format="%.5g")


if __name__ == "__main__":
    main()
