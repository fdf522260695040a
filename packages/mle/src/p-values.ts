// Which law gives a test of expected utility its p-value. Where none can be trusted, the test has no p-value.
import type { IntervalEstimate } from "@certeq/model/internal";
import { chiSquareTail, fTail, normalQuantile } from "@certeq/numeric/internal";
import type { Bootstrap } from "./bootstrap.ts";
import type { Restriction } from "./box.ts";

export type PValueMethod = "chi-square" | "F" | "bootstrap";

/** A test of expected utility. */
export interface Test {
  readonly statistic: number;
  readonly degrees: number;
  readonly p?: number;
  /** How `p` was got. */
  readonly method?: PValueMethod;
}

export interface LikelihoodRatioTest extends Test {
  /** Twice the difference of the log-likelihoods. Under clustering, `statistic` is this over `designEffect`. */
  readonly plain: number;
  /** The divisor of the first-order Rao-Scott correction. */
  readonly designEffect?: number;
  readonly bootstrap?: Bootstrap;
}

/** Present where the statistics have their large-sample laws under expected utility. */
export interface NullLaw {
  /** The number of clusters, if the covariance is clustered. */
  readonly clusters?: number;
}

/** The usual rule of thumb. With fewer clusters, their covariance is so noisy that a chi-square Wald test rejects too often. */
export const MANY_CLUSTERS = 50;

/** No large-sample law holds if some parameter has no effect under expected utility, as rho has none at phi = 1. */
export const hasLargeSampleLaw = ({ held, tested }: Restriction): boolean =>
  held.every((value, k) => value === undefined || tested.includes(k));

export function subjectLaw(
  restriction: Restriction | undefined,
  choices: number,
  leastChoices: number,
): NullLaw | undefined {
  return restriction && hasLargeSampleLaw(restriction) && choices >= leastChoices ? {} : undefined;
}

export function clusteredLaw(restriction: Restriction | undefined, clusters: number): NullLaw | undefined {
  return restriction && hasLargeSampleLaw(restriction) ? { clusters } : undefined;
}

/** With few clusters, the statistic is referred to the law of Hotelling's T squared. */
export function waldTest(statistic: number, degrees: number, law?: NullLaw): Test {
  const { clusters = Infinity } = law ?? {};
  if (clusters >= MANY_CLUSTERS) return chiSquareTest(statistic, degrees, law);
  const rest = clusters - degrees;
  return { statistic, degrees, p: fTail((statistic * rest) / (degrees * (clusters - 1)), degrees, rest), method: "F" };
}

export function likelihoodRatioTest(
  plain: number,
  degrees: number,
  {
    law,
    designEffect,
    bootstrap,
  }: Pick<LikelihoodRatioTest, "designEffect" | "bootstrap"> & { readonly law?: NullLaw },
): LikelihoodRatioTest {
  const statistic = plain / (designEffect ?? 1);
  const test = { ...chiSquareTest(statistic, degrees, law), plain, designEffect };
  return bootstrap ? { ...test, p: bootstrap.p, method: "bootstrap", bootstrap } : test;
}

function chiSquareTest(statistic: number, degrees: number, law?: NullLaw): Test {
  return { statistic, degrees, ...(law && { p: chiSquareTail(statistic, degrees), method: "chi-square" }) };
}

/** The number of standard errors that an interval spans on each side: Student's t with few clusters. */
function criticalValue(level: number, law: NullLaw): number {
  if ((law.clusters ?? Infinity) >= MANY_CLUSTERS) return normalQuantile((1 + level) / 2);
  let [low, high] = [0, 1e9];
  for (let halvings = 0; halvings < 80; halvings++) {
    const middle = (low + high) / 2;
    if (Number(waldTest(middle ** 2, 1, law).p) > 1 - level) low = middle;
    else high = middle;
  }
  return low;
}

/** Gives an estimate its interval, and the two-sided p-value of 0. Both are NaN if the standard error is. */
export function inferenceFrom(
  level: number,
  law: NullLaw = {},
): (estimate: number, se: number) => IntervalEstimate & { p: number } {
  const critical = criticalValue(level, law);
  return (estimate, se) => ({
    ...{ estimate, se },
    low: estimate - critical * se,
    high: estimate + critical * se,
    p: se > 0 ? Number(waldTest((estimate / se) ** 2, 1, law).p) : Number.NaN,
  });
}
