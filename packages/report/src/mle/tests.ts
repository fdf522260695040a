// The tests of expected utility in words. Each p-value is given with how it was got, and each absent one with why.
import {
  expectedUtilityRestriction,
  hasLargeSampleLaw,
  type LikelihoodRatioTest,
  MANY_CLUSTERS,
  type MleResult,
  type PValueMethod,
  type Test,
} from "@certeq/mle/internal";
import { countOf, formatNumber, formatPercent } from "../format.ts";

/** The size at which subjects are counted as rejecting expected utility. */
const SIZE = 0.05;

const METHODS: Record<PValueMethod, string> = { "chi-square": "chi-square", F: "F", bootstrap: "parametric bootstrap" };

function isIrregular({ model }: MleResult): boolean {
  const restriction = expectedUtilityRestriction(model);
  return restriction !== undefined && !hasLargeSampleLaw(restriction);
}

const IRREGULAR = "a weighting parameter has no effect under expected utility";

function pValueOf({ p, method }: Test): string {
  if (p === undefined || !method) return "";
  return ` (p ${p > 0 ? `= ${formatNumber(p)}` : "< 1e-300"}, by ${METHODS[method]})`;
}

function ratioOf(test: LikelihoodRatioTest): string {
  const corrected =
    test.designEffect === undefined
      ? ""
      : `, or ${formatNumber(test.statistic)} with the Rao-Scott correction for clustering`;
  return `likelihood ratio ${formatNumber(test.plain)}${corrected}${pValueOf(test)}`;
}

export function describePooledTests(result: MleResult): string[] {
  const { wald, likelihoodRatio } = result.pooled;
  const tests = [
    wald && `Wald ${formatNumber(wald.statistic)}${pValueOf(wald)}`,
    likelihoodRatio && ratioOf(likelihoodRatio),
  ].filter((text) => text !== undefined);
  if (tests.length === 0) return [];
  const lacksP = [wald, likelihoodRatio].some((test) => test && test.p === undefined);
  const why = isIrregular(result)
    ? `${IRREGULAR}. For a pooled test, use \`weighting: "prelec2"\``
    : "the choices are too few";
  return [
    `Against expected utility: ${tests.join("; ")}.`,
    ...(lacksP ? [`There is no chi-square p-value, since ${why}.`] : []),
  ];
}

export function describeSubjectTests(result: MleResult): string[] {
  const kinds = Object.entries({
    "likelihood ratio": result.subjects.flatMap(({ likelihoodRatio }): Test[] =>
      likelihoodRatio ? [likelihoodRatio] : [],
    ),
    "Wald test": result.subjects.flatMap(({ wald }) => wald ?? []),
  });
  const rejections = kinds.flatMap(([name, tests]) =>
    Object.entries(METHODS).flatMap(([method, words]) => {
      const made = tests.filter((test) => test.method === method);
      const rejected = made.filter(({ p = 1 }) => p <= SIZE);
      return made.length > 0 ? [`${rejected.length} of ${made.length} by the ${name} (${words})`] : [];
    }),
  );
  const lacking = kinds.filter(([, tests]) => tests.some(({ p }) => p === undefined)).map(([name]) => `the ${name}`);
  const where = isIrregular(result)
    ? `, since ${IRREGULAR}`
    : ` for a subject with fewer than ${countOf(result.bootstrapBelow, "choice")}, where the chi-square law cannot be trusted`;
  return [
    rejections.length > 0 && `Expected utility is rejected at ${formatPercent(SIZE)} for ${rejections.join(", and ")}.`,
    lacking.length > 0 && `There is no p-value for ${lacking.join(" or ")}${where}.`,
  ].filter((line) => line !== false);
}

/** For the paragraph on methods. */
export function testMethods({ pooled, effects, subjects, bootstrap }: MleResult): (string | false)[] {
  return [
    pooled.likelihoodRatio?.designEffect !== undefined &&
      `The pooled likelihood ratio has the first-order Rao-Scott correction for clustering${effects.length > 0 ? ", and its p-value the second-order one" : ""}.`,
    pooled.wald?.method === "F" &&
      `With fewer than ${MANY_CLUSTERS} subjects, the pooled Wald statistic is referred to an F distribution, as Hotelling's T² is.`,
    [pooled, ...subjects].some(({ likelihoodRatio }) => likelihoodRatio?.bootstrap) &&
      `Bootstrap p-values come from up to ${countOf(bootstrap, "sample")} of choices simulated from the subject's estimate under expected utility, with the sequential stopping rule of Besag and Clifford (1991). For these tests, the observed and the simulated likelihoods were maximised alike, from two starting points.`,
  ];
}
