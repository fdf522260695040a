import { type Expr, evaluate, ex, exprSchema, tabulate, variableNames } from "@certeq/numeric/internal";
import { parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { type Arguments, type FormulaParameter, formulaParameterSchema, toNatural } from "./parameter.ts";

const { add, div, exp, log, min, mul, neg, pow, sub } = ex;

/** A probability weighting function as data. It is never evaluated at 0 or 1, whose weights are exact. */
export interface Weighting {
  readonly name: string;
  readonly parameters: readonly FormulaParameter[];
  /** In the variable `p` and the parameters' names, on their natural scale. */
  readonly weight: Expr;
}

function risesWithinUnitRange({ parameters, weight }: Weighting): boolean {
  const typical = Object.fromEntries(
    parameters.map((parameter) => [parameter.name, toNatural(parameter, parameter.centre)]),
  );
  const weights = [0, ...tabulate(99, (k) => evaluate(weight, { ...typical, p: (k + 1) / 100 })), 1];
  return weights.slice(1).every((w, k) => w >= weights[k]);
}

export const weightingSchema: z.ZodType<Weighting> = z
  .strictObject({ name: z.string().min(1), parameters: z.array(formulaParameterSchema).max(4), weight: exprSchema })
  .refine(({ parameters }) => parameters.every(({ name }) => name !== "p"), {
    error: "p names the probability",
    abort: true,
  })
  .refine(
    ({ parameters, weight }) =>
      variableNames(weight).every((used) => used === "p" || parameters.some(({ name }) => name === used)),
    { error: "the formula may use only p and its own parameters", abort: true },
  )
  .refine(risesWithinUnitRange, "at the parameters' centres, the weight must rise from 0 to 1");

type Formula = (p: Expr, args: Arguments) => Expr;

function weighting(name: string, parameters: readonly FormulaParameter[], formula: Formula): Weighting {
  const args = Object.fromEntries(parameters.map((parameter) => [parameter.name, ex.variable(parameter.name)]));
  return { name, parameters, weight: formula(ex.variable("p"), args) };
}

/** A weighting function of your own, written with `ex`. Any engine takes it as a model's `weighting`. */
export function defineWeighting(name: string, parameters: readonly FormulaParameter[], formula: Formula): Weighting {
  return parseInput(weightingSchema, weighting(name, parameters, formula), `Weighting function ${name}`);
}

const positive = { transform: "log", centre: 0, neutral: 1 } as const;
const eta: FormulaParameter = { name: "eta", meaning: "pessimism", meaningInLosses: "optimism", ...positive };
const phi: FormulaParameter = { name: "phi", meaning: "sensitivity to probability", ...positive };
const gamma: FormulaParameter = { name: "gamma", meaning: "curvature of weighting", ...positive };
const delta: FormulaParameter = { name: "delta", meaning: "optimism", meaningInLosses: "pessimism", ...positive };
const rho: FormulaParameter = {
  name: "rho",
  meaning: "probability that keeps its weight",
  transform: "probit",
  centre: -0.34,
};

/** Past this exponent a weight is 0 in any precision; stopping here keeps its slopes from being 0 times infinity. */
const SATURATED = 40;
const logLog = (p: Expr): Expr => log(neg(log(p)));
const prelec = (p: Expr, logEta: Expr, phi: Expr): Expr =>
  exp(neg(exp(min(add(logEta, mul(phi, logLog(p))), SATURATED))));
/** ((1 - p) / p)^gamma / delta, as its logarithm. */
const logOddsAgainst = (p: Expr, gamma: Expr, delta: Expr): Expr => sub(mul(gamma, log(div(sub(1, p), p))), log(delta));

export const WEIGHTINGS = {
  none: weighting("none", [], (p) => p),
  prelec2: weighting("prelec2", [eta, phi], (p, { eta, phi }) => prelec(p, log(eta), phi)),
  "prelec-rho": weighting("prelec-rho", [rho, phi], (p, { rho, phi }) => prelec(p, mul(sub(1, phi), logLog(rho)), phi)),
  prelec1: weighting("prelec1", [phi], (p, { phi }) => prelec(p, 0, phi)),
  power: weighting("power", [gamma], (p, { gamma }) => pow(p, gamma)),
  // p^gamma / (p^gamma + (1 - p)^gamma)^(1 / gamma), in logarithms so that no power underflows.
  "inverse-s": weighting("inverse-s", [{ ...gamma, lower: 0.28, centre: Math.log(0.72) }], (p, { gamma }) =>
    exp(sub(mul(sub(gamma, 1), log(p)), div(ex.softplus(logOddsAgainst(p, gamma, 1)), gamma))),
  ),
  // delta p^gamma / (delta p^gamma + (1 - p)^gamma).
  lattimore: weighting("lattimore", [delta, gamma], (p, { delta, gamma }) =>
    div(1, add(1, exp(min(logOddsAgainst(p, gamma, delta), 2 * SATURATED)))),
  ),
} as const;

export type WeightingName = keyof typeof WEIGHTINGS;
