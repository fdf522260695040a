// Which law gives a test of expected utility its p-value. Where none can be trusted, the test has no p-value.
import { chiSquareTail, fTail } from "@certeq/numeric/internal";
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
  /** The number of subjects, if the covariance is clustered. */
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
