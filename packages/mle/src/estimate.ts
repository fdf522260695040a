import {
  type FormulaParameter,
  type Model,
  type Normal,
  naturalExpr,
  parametersOf,
  toNatural,
} from "@certeq/model/internal";
import { evaluate, ex, gradient, type Matrix, normalQuantile } from "@certeq/numeric/internal";
import type { Bootstrap } from "./bootstrap.ts";
import { type Box, expectedUtilityRestriction, type Restriction } from "./box.ts";
import { submatrix, waldStatistic } from "./hypothesis.ts";
import type { Cause, Maximum } from "./maximum.ts";
import { type LikelihoodRatioTest, likelihoodRatioTest, type NullLaw, type Test, waldTest } from "./p-values.ts";
import { holdingNoTremble, type Status } from "./status.ts";

/** On the natural scale. Only a converged estimate has a standard error and an interval, and no tremble at 0. */
export interface ParameterEstimate {
  readonly value: number;
  readonly se?: number;
  readonly low?: number;
  readonly high?: number;
}

export interface Estimate {
  readonly sid: string;
  readonly status: Status;
  /** Why there are no standard errors. */
  readonly note?: string;
  readonly choices: number;
  readonly parameters: Readonly<Record<string, ParameterEstimate>>;
  /** The estimate's sampling law on the working scale, where it has standard errors. */
  readonly sampling?: Normal;
  readonly logLikelihood: number;
  readonly aic: number;
  readonly bic: number;
  /** The maximum under expected utility. */
  readonly restrictedLogLikelihood?: number;
  readonly wald?: Test;
  readonly likelihoodRatio?: LikelihoodRatioTest;
}

export interface Inference {
  readonly model: Model;
  readonly box: Box;
  /** The coverage of intervals. */
  readonly level: number;
  /** The number of parameters that AIC and BIC charge for. */
  readonly charged: number;
  /** If the maximum is over coefficients, of which the parameters at the average covariates come first. */
  readonly coefficients?: { readonly names: readonly string[]; readonly restriction?: Restriction };
}

export interface FittedSample {
  readonly sid: string;
  readonly choices: number;
  readonly maximum: Maximum;
  readonly covariance?: Matrix;
  /** Divides the likelihood ratio. Default 1. */
  readonly designEffect?: number;
  /** Without either of these, the tests have no p-values. */
  readonly law?: NullLaw;
  readonly bootstrap?: Bootstrap;
}

function explain(cause: Cause, { theta }: Maximum, { model, box, coefficients }: Inference): string {
  if (cause.kind === "runaway") {
    const names = coefficients?.names ?? parametersOf(model).map(({ name }) => name);
    const runs = cause.parameters.map((k) => `${names[k]} ${theta[k] > box.centre[k] ? "up" : "down"}`);
    return `the estimate runs away (${runs.join(", ")})`;
  }
  return {
    "too few": "these questions cannot tell the parameters apart",
    flat: "the likelihood is flat in some direction",
    perfect: "every choice is predicted, so the noise tends to 0",
    kink: "the maximum is not a smooth peak",
  }[cause.kind];
}

function naturalSlope(parameter: FormulaParameter, working: number): number {
  const x = ex.variable("x");
  return evaluate(gradient(naturalExpr(parameter, x), [x])[0], { x: working });
}

/** Intervals are made on the working scale, so they stay within each parameter's range. */
function parameterEstimates(
  { maximum, covariance }: FittedSample,
  { model, level, box }: Inference,
): Estimate["parameters"] {
  const critical = normalQuantile((1 + level) / 2);
  const atZero = holdingNoTremble(maximum, box, []);
  const entries = parametersOf(model).map((parameter, k): [string, ParameterEstimate] => {
    const at = (shift: number): number => toNatural(parameter, maximum.theta[k] + shift);
    if (!covariance || atZero[k] !== undefined) return [parameter.name, { value: at(0) }];
    const se = Math.sqrt(covariance[k][k]);
    const slope = naturalSlope(parameter, maximum.theta[k]);
    return [parameter.name, { value: at(0), se: se * slope, low: at(-critical * se), high: at(critical * se) }];
  });
  return Object.fromEntries(entries);
}

/** Whether there is a likelihood ratio to test. */
export const isTestable = ({ logLikelihood, restricted, cause }: Maximum): boolean =>
  restricted !== undefined && cause?.kind !== "too few" && Number.isFinite(logLikelihood - restricted.logLikelihood);

function testsOf(sample: FittedSample, { model, coefficients }: Inference): Pick<Estimate, "wald" | "likelihoodRatio"> {
  const { maximum, covariance, law } = sample;
  const restriction = coefficients?.restriction ?? expectedUtilityRestriction(model);
  const degrees = restriction?.tested.length ?? 0;
  const wald = restriction && covariance ? waldStatistic(restriction, maximum.theta, covariance) : Number.NaN;
  const ratio = 2 * Math.max(0, maximum.logLikelihood - Number(maximum.restricted?.logLikelihood));
  return {
    wald: Number.isFinite(wald) ? waldTest(wald, degrees, law) : undefined,
    likelihoodRatio: isTestable(maximum) ? likelihoodRatioTest(ratio, degrees, sample) : undefined,
  };
}

export function estimateOf(sample: FittedSample, inference: Inference): Estimate {
  const { sid, choices, maximum, covariance } = sample;
  const { theta, logLikelihood, restricted, status, cause } = maximum;
  const own = [...parametersOf(inference.model).keys()];
  return {
    sid,
    status,
    note: cause && explain(cause, maximum, inference),
    choices,
    parameters: parameterEstimates(sample, inference),
    sampling: covariance && { mean: own.map((k) => theta[k]), covariance: submatrix(covariance, own) },
    logLikelihood,
    aic: 2 * inference.charged - 2 * logLikelihood,
    bic: Math.log(choices) * inference.charged - 2 * logLikelihood,
    restrictedLogLikelihood: restricted?.logLikelihood,
    ...testsOf(sample, inference),
  };
}
