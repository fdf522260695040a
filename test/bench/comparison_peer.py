"""ArviZ's leave-one-out, WAIC and diagnostics for a fit of the standard preset, with or without weighting.

Usage: comparison_peer.py FIT_DIR loo|summary. Prints JSON. The likelihood is computed here, in NumPy.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from arviz_stats.base import array_stats as az
from scipy.special import log_expit, logsumexp

fit, job = Path(sys.argv[1]), sys.argv[2]
draws = pd.read_feather(fit / "draws.arrow").astype(float)
variables = draws.columns.drop([".chain", ".iteration"])
by_chain = draws[variables].to_numpy().T.reshape(len(variables), draws[".chain"].nunique(), -1)


def log_likelihood(sid: str, rows: pd.DataFrame) -> np.ndarray:
    """By choice, then draw."""
    r, eta, phi, mu = (np.asarray(draws.get(f"{name}[{sid}]", 1.0)) for name in ("r", "eta", "phi", "mu"))
    sides = [[rows.filter(regex=f"{part}\\d+{side}").to_numpy() for part in ("prize", "prob")] for side in "LR"]
    possible = np.hstack([np.where(p > 0, x, np.nan) for x, p in sides])
    low, high = np.nanmin(possible, axis=1)[:, None], np.nanmax(possible, axis=1)[:, None]

    def level(x):
        with np.errstate(all="ignore"):
            above_zero = np.expm1((1 - r) * np.log(x / low)) / np.expm1((1 - r) * np.log(high / low))
            above_zero = np.where(r == 1, np.log(x / low) / np.log(high / low), above_zero)
            return np.where(x <= low, 0, np.where(low > 0, above_zero, (x / high) ** np.maximum(1 - r, 0)))

    def value(prizes, chances):
        tails = np.minimum(chances[:, ::-1].cumsum(1)[:, ::-1], 1)
        tails[:, 0] = 1
        with np.errstate(divide="ignore"):
            weights = [np.exp(-eta * (-np.log(tail[:, None])) ** phi) for tail in tails.T] + [0]
        return sum((weights[k] - weights[k + 1]) * level(x[:, None]) for k, x in enumerate(prizes.T))

    return log_expit((2 * rows.choiceL.to_numpy()[:, None] - 1) * (value(*sides[0]) - value(*sides[1])) / mu)


def smoothed(logs: np.ndarray, efficiency: float) -> tuple:
    try:
        return az.psislw(logs, r_eff=efficiency)
    except ValueError:  # ArviZ refuses a flat tail, which needs no smoothing.
        return -logs - logsumexp(-logs), np.nan


if job == "summary":
    found = dict(
        rhat=az.rhat(by_chain),
        ess_bulk=az.ess(by_chain),
        ess_tail=az.ess(by_chain, method="tail", prob=0.05),
        mcse_mean=az.mcse(by_chain),
        hdi_low=az.hdi(by_chain.reshape(len(variables), -1), prob=0.9)[:, 0],
    )
    print(json.dumps({name: values.tolist() for name, values in found.items()}))
else:
    efficiency = az.ess(by_chain, method="mean").mean() / len(draws)
    parts = []
    for sid, own in pd.read_csv(fit / "choices.csv", dtype={"sid": str}).groupby("sid"):
        rows = own.value_counts().reset_index()
        logs = log_likelihood(sid, rows)
        log_weights, k = map(np.array, zip(*(smoothed(one, efficiency) for one in logs)))
        waic = logsumexp(logs, axis=1, b=1 / len(draws)) - logs.var(axis=1, ddof=1)
        parts.append(np.repeat([logsumexp(logs + log_weights, axis=1), waic, k], rows["count"], axis=1))
    elpd, waic, k = np.hstack(parts)
    error = elpd.std(ddof=1) * np.sqrt(elpd.size)
    print(json.dumps(dict(elpd_loo=elpd.sum(), se_unclustered=error, elpd_waic=waic.sum(), high_k=int((k > 0.7).sum()))))
