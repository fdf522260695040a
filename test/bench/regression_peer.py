"""Pooled maximum likelihood with covariates for the standard preset, from Andersen et al.'s Stata file, in SciPy.

It is written from the textbook formulas, with derivatives by complex steps, and shares nothing with certeq.
Usage: regression_peer.py FILE.dta TERM,TERM [--weights COLUMN] [--cluster COLUMN]. Prints JSON.
"""
import argparse
import json

import numpy as np
import pandas as pd
from scipy.optimize import minimize

np.seterr(all="ignore")
PARAMETERS = ["r", "eta", "phi", "mu"]

parser = argparse.ArgumentParser()
parser.add_argument("file")
parser.add_argument("terms", type=lambda text: text.split(","))
parser.add_argument("--weights")
parser.add_argument("--cluster", default="id")
given = parser.parse_args()

rows = pd.read_stata(given.file, convert_categoricals=False).query("ra == 1 and choices >= 0")
rows = rows.select_dtypes("number").astype(float)
chance = rows.RowProbA.to_numpy().round(6)
sure = chance == 1
a_high, a_low, b_high, b_low = (rows[f"Vprize{name}"].to_numpy() for name in ["a1", "a2", "b1", "b2"])
worst = np.where(sure, a_high, b_low)  # prizes of probability 0 are no part of the context
sign = 1 - 2 * rows.choices.to_numpy()
weight = rows[given.weights].to_numpy() if given.weights else np.ones(len(rows))
weight = weight / weight.mean()


def design(table):
    return np.column_stack([np.ones(len(table)), *(table[term.split(":")].prod(axis=1) for term in given.terms)])


X = design(rows)


def natural(theta):
    return theta[:, 0], *np.exp(theta[:, 1:]).T


def log_likelihoods(theta):
    r, eta, phi, mu = natural(theta)
    u = lambda x: (x / 1000) ** (1 - r) / (1 - r)
    w = np.where(sure, 1, np.exp(-eta * (-np.log(np.where(sure, 0.5, chance))) ** phi))
    gap = w * (u(a_high) - u(b_high)) + (1 - w) * (u(a_low) - u(b_low))
    return -weight * np.log(1 + np.exp(-sign * gap / (u(b_high) - u(worst)) / mu))


def scores(beta):
    theta = X @ beta.reshape(4, -1).T
    return np.hstack([(log_likelihoods(theta + 1e-30j * step).imag / 1e-30)[:, None] * X for step in np.eye(4)])


def jacobian(function, beta):
    return np.column_stack([(function(beta + step) - function(beta - step)) / 2e-5 for step in 1e-5 * np.eye(len(beta))])


def loss(beta):
    return -log_likelihoods(X @ beta.reshape(4, -1).T).sum()


start = np.column_stack([[0.5, 0, 0, -2], np.zeros((4, len(given.terms)))]).ravel()
beta = minimize(loss, start, jac=lambda own: -scores(own).sum(0), method="BFGS").x
for _ in range(3):  # Newton's steps polish the maximum
    information = -jacobian(lambda own: scores(own).sum(0), beta)
    beta = beta + np.linalg.solve(information, scores(beta).sum(0))
by_cluster = pd.DataFrame(scores(beta)).groupby(rows[given.cluster].to_numpy()).sum().to_numpy()
bread = np.linalg.inv(information)
covariance = bread @ by_cluster.T @ by_cluster @ bread * len(by_cluster) / (len(by_cluster) - 1)

subjects = rows.assign(share=weight).groupby("id").first()


def averages(beta, **values):
    """The parameters and the certainty equivalent of 50 or 4,500 at even chances, had everyone these values."""
    r, eta, phi, mu = natural(design(subjects.assign(**values)) @ beta.reshape(4, -1).T)
    w = np.exp(-eta * np.log(2) ** phi)
    ce = (w * 4500 ** (1 - r) + (1 - w) * 50 ** (1 - r)) ** (1 / (1 - r))
    return np.average([r, eta, phi, mu, ce], axis=1, weights=subjects.share)


def effect(beta, columns, **values):
    """For columns of 0 and 1: a difference, or a difference of differences."""
    if not columns:
        return averages(beta, **values)
    high, low = (effect(beta, columns[1:], **values, **{columns[0]: value}) for value in (1, 0))
    return high - low


names = [(parameter, term) for parameter in PARAMETERS for term in ["constant", *given.terms]]
result = {
    "logLikelihood": -loss(beta),
    "coefficients": {f"{p} {t}": [beta[j], covariance[j, j] ** 0.5] for j, (p, t) in enumerate(names)},
    "effects": {},
    "tests": {},
}
for term in given.terms:
    own = [j for j, (_, name) in enumerate(names) if name == term]
    result["tests"][term] = beta[own] @ np.linalg.solve(covariance[np.ix_(own, own)], beta[own])
    slopes = jacobian(lambda at: effect(at, term.split(":")), beta)
    for quantity, value, slope in zip([*PARAMETERS, "ce"], effect(beta, term.split(":")), slopes):
        result["effects"][f"{quantity} {term}"] = [value, (slope @ covariance @ slope) ** 0.5]
print(json.dumps(result))
