"""Preset cpt, or preset standard with numeric covariates, in NumPyro. Prints its speed as peer.py does.

Weights and utilities are tabled once a subject, and repeated pairs are pooled. Preset standard needs positive prizes.
"""
import argparse
import json
import re
from itertools import combinations

import arviz as az
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
import pandas as pd
from jax import nn, random
from numpyro.infer import MCMC, NUTS, init_to_value

from peer import CHAINS, WARMUP, cpu_seconds
from tables import lottery, numbered

PRIORS = {
    "cpt": dict(r=(np.log(0.7), 0.5), phi=(0, 0.5), loss_aversion=(0.3, 1), mu=(-2.5, 1)),
    "standard": dict(r=(0.5, 1), eta=(0, 1), phi=(0, 1), mu=(-2.5, 1)),
}


def decision_weights(option: tuple) -> list:
    """(prize, chance of it or anything more extreme, chance of anything more extreme), on the prize's side of 0."""
    def beyond(x, strictly):
        return round(sum(p for y, p in option if (y - x) * np.sign(x) > 0 or (y == x and not strictly)), 8)

    return [(x, beyond(x, False), beyond(x, True)) for x, _ in option if x != 0]


def tabled(frame: pd.DataFrame, subjects: dict) -> dict:
    slots = sum(bool(re.fullmatch(r"prob\d+L", name)) for name in frame)
    rows = [(lottery(r, "L", slots), lottery(r, "R", slots)) for r in frame.to_dict("records")]
    pairs = numbered(rows, 0)
    shown, chose_left = np.zeros((2, len(pairs), len(subjects)))
    at = ([pairs[pair] for pair in rows], [subjects[sid] for sid in frame.sid])
    np.add.at(shown, at, 1)
    np.add.at(chose_left, at, frame.choiceL)

    terms = [[(sign, *term) for sign, option in zip((1, -1), pair) for term in decision_weights(option)] for pair in pairs]
    prizes = numbered(sorted({x for pair in pairs for option in pair for x, _ in option}), 0)
    chances = numbered([0, 1, *sorted({p for own in terms for term in own for p in term[2:]} - {0, 1})], 0)
    sign, prize, upto, past = np.zeros((4, max(map(len, terms)), len(pairs)), int)
    for j, own in enumerate(terms):
        for k, (s, x, a, b) in enumerate(own):
            sign[k, j], prize[k, j], upto[k, j], past[k, j] = s, prizes[x], chances[a], chances[b]
    ends = [[prizes[end(x for option in pair for x, _ in option)] for pair in pairs] for end in (min, max)]
    return dict(shown=shown, chose_left=chose_left, terms=list(zip(sign, prize, upto, past)), ends=np.array(ends),
                prizes=np.array(list(prizes), float)[:, None], loglog=np.log(-np.log(list(chances)[2:]))[:, None])


def pick(values, plus, minus=None):
    if len(values) > 100:
        return values[plus] - (0 if minus is None else values[minus])
    rows = np.eye(len(values))  # on small tables a product beats a gather
    return (rows[plus] - (0 if minus is None else rows[minus])) @ values


def model(preset: str, data: dict, covariates: np.ndarray, centred: bool) -> None:
    n = data["shown"].shape[1]
    m = numpyro.sample("m", dist.Normal(*np.array(list(PRIORS[preset].values())).T))
    s = numpyro.sample("s", dist.HalfNormal(jnp.full(4, 0.5)))
    scale = s[:, None] * numpyro.sample("L", dist.LKJCholesky(4, 2))
    centre = m[:, None] + jnp.zeros(n)
    if len(covariates):
        centre += numpyro.sample("b", dist.Normal(jnp.zeros((4, len(covariates))), 0.5)) @ covariates
    if centred:
        theta = numpyro.sample("raw", dist.MultivariateNormal(centre.T, scale_tril=scale)).T
    else:
        theta = centre + scale @ numpyro.sample("raw", dist.Normal(jnp.zeros((n, 4)), 1)).T
    t = dict(zip(PRIORS[preset], numpyro.deterministic("theta", theta)))

    x = data["prizes"]
    logs = np.log(np.where(x == 0, 1, abs(x) / abs(x).max()))
    if preset == "cpt":
        u = jnp.exp(logs * jnp.exp(t["r"])) * ((x > 0) - (x < 0) * jnp.exp(t["loss_aversion"]))
    else:
        u = jnp.expm1(logs * (1 - t["r"])) / (1 - t["r"])
    w = jnp.vstack([np.zeros(n), np.ones(n), jnp.exp(-jnp.exp(data["loglog"] * jnp.exp(t["phi"]) + t.get("eta", 0)))])
    gap = sum(sign[:, None] * pick(u, prize) * pick(w, upto, past) for sign, prize, upto, past in data["terms"])
    index = gap / pick(u, *data["ends"][::-1]) * jnp.exp(-t["mu"])
    numpyro.factor("choices", (data["chose_left"] * index - data["shown"] * nn.softplus(index)).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("choices")
    parser.add_argument("--preset", choices=PRIORS, default="standard")
    parser.add_argument("--covariates", type=lambda text: text.split(","), default=[])
    parser.add_argument("--centred", action="store_true")
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--summary", help="write the posterior summary to this CSV file")
    args = parser.parse_args()

    frame = pd.read_csv(args.choices).fillna(0)
    subjects, names = numbered(list(frame.sid), 0), list(PRIORS[args.preset])
    columns = frame.groupby("sid", sort=False)[args.covariates].first()
    spreads = np.array([np.ptp(columns[c]) if columns[c].nunique() == 2 else columns[c].std() for c in columns])
    covariates = ((columns - columns.mean()) / spreads).to_numpy().T
    data = tabled(frame, subjects)

    began = cpu_seconds()
    m = np.array([mean for mean, _ in PRIORS[args.preset].values()])
    raw = m * args.centred + 0.2 * np.random.default_rng(1).normal(size=(len(subjects), 4))
    start = dict(m=m, s=np.full(4, 0.4), L=np.eye(4), b=np.zeros((4, len(spreads))), raw=raw)
    kernel = NUTS(lambda: model(args.preset, data, covariates, args.centred), init_strategy=init_to_value(values=start))
    mcmc = MCMC(kernel, num_warmup=WARMUP, num_samples=args.draws, num_chains=CHAINS, chain_method="sequential", progress_bar=False)
    mcmc.run(random.PRNGKey(1))
    draws = {name: np.asarray(v, float) for name, v in mcmc.get_samples(group_by_chain=True).items()}
    spent = cpu_seconds() - began

    cor = draws["L"] @ draws["L"].swapaxes(-1, -2)
    named = {f"cor[{names[a]},{names[b]}]": cor[..., a, b] for a, b in combinations(range(4), 2)}
    for k, p in enumerate(names):
        theta = draws["theta"][:, :, k]
        natural = theta if (p, args.preset) == ("r", "standard") else np.exp(theta)
        named |= {f"mean[{p}]": draws["m"][..., k], f"sd[{p}]": draws["s"][..., k]}
        named |= {f"effect[{p},{c}]": draws["b"][..., k, j] / spreads[j] for j, c in enumerate(args.covariates)}
        named |= {f"{p}[{sid}]": natural[..., i] for sid, i in subjects.items()}
    summary = pd.DataFrame(
        dict(variable=name, mean=x.mean(), sd=x.std(), q5=np.quantile(x, 0.05), q95=np.quantile(x, 0.95),
             mcse_mean=float(az.mcse(x)), ess_bulk=float(az.ess(x)), rhat=float(az.rhat(x)))
        for name, x in named.items()
    )
    if args.summary:
        summary.to_csv(args.summary, index=False)
    least = summary.ess_bulk.min()
    print(json.dumps(dict(cpu_s=round(spent, 1), min_ess=round(least), max_rhat=round(summary.rhat.max(), 3), ess_per_cpu_s=round(least / spent, 2))))


if __name__ == "__main__":
    main()
