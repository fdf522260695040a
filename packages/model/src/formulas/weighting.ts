import { type Expr, evaluate, ex, exprSchema, tabulate, variableNames } from "@certeq/numeric/internal";
import { parseInput } from "@certeq/task/internal";
import * as z from "zod";
import {
  type Arguments,
  type FormulaParameter,
  formulaParameterSchema,
  symbolsOf,
  typicalValues,
} from "./parameter.ts";

const { add, div, exp, log, min, mul, neg, pow, sub } = ex;

/** A probability weighting function as data. It is never evaluated at 0 or 1, whose weights are exact. */
export interface Weighting {
  readonly name: string;
  readonly parameters: readonly FormulaParameter[];
  /** In the variable `p` and the parameters' names, on their natural scale. */
  readonly weight: Expr;
}

function risesWithinUnitRange({ parameters, weight }: Weighting): boolean {
  const typical = typicalValues(parameters);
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

const treeOf = (formula: Formula, parameters: readonly FormulaParameter[]): Expr =>
  formula(ex.variable("p"), symbolsOf(parameters));

/** A weighting function of your own, written with `ex`. Any engine takes it as a model's `weighting`. */
export function defineWeighting(name: string, parameters: readonly FormulaParameter[], formula: Formula): Weighting {
  return parseInput(
    weightingSchema,
    { name, parameters, weight: treeOf(formula, parameters) },
    `Weighting function ${name}`,
  );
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

const prelec = (p: Expr, eta: Expr, phi: Expr): Expr => exp(neg(mul(eta, pow(neg(log(p)), phi))));

/** Past this exponent a weight is 0 in any precision; stopping here keeps its slopes from being 0 times infinity. */
const SATURATED = 40;
const logLog = (p: Expr): Expr => log(neg(log(p)));
const stablePrelec = (p: Expr, logEta: Expr, phi: Expr): Expr =>
  exp(neg(exp(min(add(logEta, mul(phi, logLog(p))), SATURATED))));
/** ((1 - p) / p)^gamma / delta, as its logarithm. */
const logOddsAgainst = (p: Expr, gamma: Expr, delta: Expr): Expr => sub(mul(gamma, log(div(sub(1, p), p))), log(delta));

interface BuiltIn {
  readonly parameters: readonly FormulaParameter[];
  /** w(p) as papers write it, and as reports print it. */
  readonly definition: Formula;
  /** The same function, rearranged if the definition would overflow in single precision. A test holds them equal. */
  readonly stable?: Formula;
}

/** To add a weighting function, add it here. Every engine, option and report takes it from this table. */
const BUILT_IN = {
  none: { parameters: [], definition: (p) => p },
  prelec2: {
    parameters: [eta, phi],
    definition: (p, { eta, phi }) => prelec(p, eta, phi),
    stable: (p, { eta, phi }) => stablePrelec(p, log(eta), phi),
  },
  "prelec-rho": {
    parameters: [rho, phi],
    definition: (p, { rho, phi }) => prelec(p, pow(neg(log(rho)), sub(1, phi)), phi),
    stable: (p, { rho, phi }) => stablePrelec(p, mul(sub(1, phi), logLog(rho)), phi),
  },
  prelec1: {
    parameters: [phi],
    definition: (p, { phi }) => prelec(p, 1, phi),
    stable: (p, { phi }) => stablePrelec(p, 0, phi),
  },
  power: { parameters: [gamma], definition: (p, { gamma }) => pow(p, gamma) },
  "inverse-s": {
    parameters: [{ ...gamma, lower: 0.28, centre: Math.log(0.72) }],
    definition: (p, { gamma }) => div(pow(p, gamma), pow(add(pow(p, gamma), pow(sub(1, p), gamma)), div(1, gamma))),
    stable: (p, { gamma }) =>
      exp(sub(mul(sub(gamma, 1), log(p)), div(ex.softplus(logOddsAgainst(p, gamma, 1)), gamma))),
  },
  lattimore: {
    parameters: [delta, gamma],
    definition: (p, { delta, gamma }) =>
      div(mul(delta, pow(p, gamma)), add(mul(delta, pow(p, gamma)), pow(sub(1, p), gamma))),
    stable: (p, { delta, gamma }) => div(1, add(1, exp(min(logOddsAgainst(p, gamma, delta), 2 * SATURATED)))),
  },
} satisfies Record<string, BuiltIn>;

export type WeightingName = keyof typeof BUILT_IN;

export const WEIGHTINGS = Object.fromEntries(
  Object.entries<BuiltIn>(BUILT_IN).map(
    ([name, { parameters, definition, stable = definition }]): [string, Weighting] => [
      name,
      { name, parameters, weight: treeOf(stable, parameters) },
    ],
  ),
) as Record<WeightingName, Weighting>;

/** w(p) in the form that reports print. */
export function weightingDefinition(weighting: WeightingName | Weighting): Expr {
  if (typeof weighting !== "string") return weighting.weight;
  const { definition, parameters } = BUILT_IN[weighting];
  return treeOf(definition, parameters);
}
