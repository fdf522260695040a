"""Writes pinned.json, ArviZ's answers for the draws of series.ts. Run it from the repository's root."""

import json
import subprocess
from pathlib import Path

import arviz as az
import numpy as np
from arviz_stats.base import array_stats
from scipy.special import logsumexp

here = Path(__file__).parent
dump = f"""import * as all from "./{here.relative_to(Path.cwd())}/series.ts";
console.log(JSON.stringify(all, (_, value) => (value instanceof Float32Array ? [...value] : value)));"""
script = subprocess.check_output(["npx", "esbuild", "--bundle"], input=dump, text=True)
given = json.loads(subprocess.check_output(["node"], input=script, text=True))


def summary(chains, column):
    x = np.reshape(column, (chains, -1))
    low, high = array_stats.hdi(x.ravel(), prob=0.9)
    q5, median, q95 = np.quantile(x, [0.05, 0.5, 0.95])
    values = dict(mean=x.mean(), sd=x.std(ddof=1), q5=q5, median=median, q95=q95, hdi_low=low, hdi_high=high)
    values |= dict(mcse_mean=az.mcse(x), ess_bulk=az.ess(x), ess_tail=az.ess(x, method="tail", prob=0.05), rhat=az.rhat(x))
    return {name: float(value) for name, value in values.items()}


def leave_one_out(column):
    x = np.array(column)
    log_weights, k = array_stats.psislw(x, r_eff=1)
    lppd = logsumexp(x, b=1 / x.size)
    return dict(elpd=float(logsumexp(log_weights + x)), paretoK=float(k), lppd=float(lppd), variance=x.var(ddof=1))


pinned = dict(
    arviz=az.__version__,
    summaries={name: summary(**draws) for name, draws in given["series"].items()},
    leaveOneOut=[leave_one_out(column) for column in given["logLikelihoods"]],
)
(here / "pinned.json").write_text(json.dumps(pinned, indent=2) + "\n")
