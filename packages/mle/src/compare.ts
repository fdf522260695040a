// Pooled estimates of the same choices, ranked by AIC. Each is tested against the best, with clustering.
import { type Model, toNatural, toWorking, type Weighting, weightingOf } from "@certeq/model/internal";
import { evaluate, linear, sum } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import { expectedUtilityRestriction } from "./box.ts";
import type { Estimate } from "./estimate.ts";
import { designEffects, mixtureTail, trace } from "./hypothesis.ts";
import { hasLargeSampleLaw, waldTest } from "./p-values.ts";
import type { Evidence, Regression } from "./regression/coefficients.ts";

export interface MleCandidate {
  readonly name: string;
  readonly model: Model;
  readonly pooled: Estimate;
  readonly regression: Regression;
  /** Equal for the same answers, and `prizes` for the same endowments too. */
  readonly hashes: { readonly answers: string; readonly prizes: string };
}

/** A row of comparison.csv. Differences and tests are against the best result. */
export interface MleComparisonRow extends PairTest {
  readonly fit: string;
  readonly log_likelihood: number;
  readonly coefficients: number;
  readonly aic: number;
  readonly aic_diff: number;
  readonly bic: number;
  readonly bic_diff: number;
}

interface PairTest {
  readonly test?: "likelihood ratio" | "Vuong";
  /** The likelihood ratio with the Rao-Scott correction, or Vuong's z, which is positive if the best fits better. */
  readonly statistic?: number;
  readonly df?: number;
  readonly p?: number;
  /** Why there is no test. */
  readonly note?: string;
}

const keysOf = ({ regression }: MleCandidate): string[] =>
  regression.coefficients.map(({ parameter, term }) => JSON.stringify([parameter, term]));

/** Whether one weighting function is another with its further parameters at neutral values inside their ranges. */
function nestsWeighting(inner: Weighting, outer: Weighting): boolean {
  const further = outer.parameters.filter(({ name }) => !inner.parameters.some((own) => own.name === name));
  if (further.length !== outer.parameters.length - inner.parameters.length) return false;
  if (!further.every((own) => Number.isFinite(toWorking(own, Number(own.neutral))))) return false;
  const values = Object.fromEntries([
    ...further.map(({ name, neutral }) => [name, neutral]),
    ...inner.parameters.map((own, k) => [own.name, toNatural(own, own.centre + 0.3 + 0.1 * k)]),
  ]);
  const gapAt = (p: number): number =>
    evaluate(inner.weight, { ...values, p }) - evaluate(outer.weight, { ...values, p });
  return [0.1, 0.45, 0.8].every((p) => Math.abs(gapAt(p)) < 1e-9);
}

/** Whether one model is the other with some coefficients held, at values where all the rest still matter. */
function isNested(small: MleCandidate, large: MleCandidate): boolean {
  const [inner, outer] = [small.model, large.model];
  const rest = ({ weighting: _, fixed: __, ...parts }: Model): string => JSON.stringify(Object.entries(parts).sort());
  const restriction = expectedUtilityRestriction(outer);
  const isRegular = restriction === undefined || hasLargeSampleLaw(restriction);
  const holdsMore = Object.keys(inner.fixed).length > Object.keys(outer.fixed).length;
  const [own, all] = [keysOf(small), keysOf(large)];
  return (
    small.hashes.prizes === large.hashes.prizes &&
    rest(inner) === rest(outer) &&
    nestsWeighting(weightingOf(inner), weightingOf(outer)) &&
    (isRegular || !holdsMore) &&
    Object.entries(outer.fixed).every(([name, value]) => inner.fixed[name] === value) &&
    own.length < all.length &&
    own.every((key) => all.includes(key)) &&
    small.pooled.logLikelihood <= large.pooled.logLikelihood
  );
}

function likelihoodRatio(small: MleCandidate, large: MleCandidate, { ordinary, covariance }: Evidence): PairTest {
  const own = keysOf(small);
  const tested = keysOf(large).flatMap((key, j) => (own.includes(key) ? [] : [j]));
  const plain = 2 * (large.pooled.logLikelihood - small.pooled.logLikelihood);
  const weights = designEffects(tested, ordinary, covariance);
  const statistic = (plain * tested.length) / trace(weights);
  return { test: "likelihood ratio", statistic, df: tested.length, p: mixtureTail(plain, weights) };
}

/**
 * Vuong's first step: the p-value of the hypothesis that both models make the same predictions. The squared gaps
 * then sum to a mixture of chi-squares.
 */
function samePredictionsP(first: Evidence, second: Evidence, squares: number): number {
  const scores = first.clusters.map(({ score }, g) => [...score, ...second.clusters[g].score]);
  const steps = first.clusters.map(({ score }, g) => [
    ...linear.apply(first.ordinary, score),
    ...linear.scaled(linear.apply(second.ordinary, second.clusters[g].score), -1),
  ]);
  const weights = linear.product(linear.transpose(steps), scores);
  const squared = linear.product(weights, weights);
  return trace(squared) > 1e-6 ? mixtureTail(squares, squared) : 1;
}

/** Both steps must reject, so the larger p-value counts. It is valid whether or not the models overlap. */
function vuong(best: Evidence, other: Evidence): PairTest {
  const gaps = best.clusters.map(({ value }, g) => value - other.clusters[g].value);
  const [total, size, clusters] = [sum(gaps), sum(best.clusters.map((own) => own.size)), gaps.length];
  const squares = sum(gaps.map((gap, g) => (gap - (best.clusters[g].size * total) / size) ** 2));
  const statistic = squares > 0 ? total / Math.sqrt((squares * clusters) / (clusters - 1)) : 0;
  const { p = 1 } = waldTest(statistic ** 2, 1, { clusters });
  return { test: "Vuong", statistic, p: Math.max(p, samePredictionsP(best, other, squares)) };
}

function testAgainst(best: MleCandidate, other: MleCandidate): PairTest {
  const [first, second] = [best.regression.evidence, other.regression.evidence];
  if (!first || !second) return { note: `${first ? other.name : best.name} has no clustered standard errors` };
  const clustersOf = ({ clusters }: Evidence): string =>
    JSON.stringify(clusters.map(({ label, size }) => [label, size.toPrecision(9)]));
  if (clustersOf(first) !== clustersOf(second)) return { note: "the errors are clustered differently" };
  if (isNested(other, best)) return likelihoodRatio(other, best, first);
  return isNested(best, other) ? likelihoodRatio(best, other, second) : vuong(first, second);
}

/** The best first. */
export function compareEstimates(candidates: readonly MleCandidate[]): MleComparisonRow[] {
  if (candidates.length === 0) throw new InputError("There is no result to compare.");
  const [first] = candidates;
  for (const { name, hashes, regression } of candidates) {
    if (hashes.answers !== first.hashes.answers) {
      throw new InputError(
        `${first.name} and ${name} are estimates from different data. Estimate every model from the same choices.`,
      );
    }
    if (regression.weights !== first.regression.weights) {
      throw new InputError(`${first.name} and ${name} weight the answers differently. Give both the same \`weights\`.`);
    }
  }
  const ranked = candidates.toSorted((a, b) => a.pooled.aic - b.pooled.aic);
  const [best] = ranked;
  return ranked.map((own) => ({
    fit: own.name,
    log_likelihood: own.pooled.logLikelihood,
    coefficients: own.regression.coefficients.length,
    aic: own.pooled.aic,
    aic_diff: own.pooled.aic - best.pooled.aic,
    bic: own.pooled.bic,
    bic_diff: own.pooled.bic - best.pooled.bic,
    ...(own !== best && testAgainst(best, own)),
  }));
}
