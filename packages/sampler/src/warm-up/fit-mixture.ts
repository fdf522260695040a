// Fits the marginal update's proposal to weighted points, by EM. Every constant in this file was set by trial.
import { linear, type Matrix, type Random, sum, symmetricFrom, tabulate, type Vector } from "@certeq/numeric/internal";
import { TMixture, type TPart } from "../moves/t-mixture.ts";

/** The weights sum to about the points' effective number. */
export interface WeightedPoints {
  readonly points: readonly Vector[];
  readonly weights: readonly number[];
}

interface Moments {
  readonly weight: number;
  readonly centre: number[];
  readonly covariance: Matrix;
}

function momentsOf({ points, weights }: WeightedPoints): Moments {
  const [size, weight] = [points[0].length, sum(weights)];
  const [centre, products] = [new Float64Array(size), new Float64Array(size * size)];
  for (let n = 0; n < points.length; n++) {
    const point = points[n];
    for (let i = 0; i < size; i++) {
      const term = (weights[n] / weight) * point[i];
      centre[i] += term;
      for (let j = 0; j <= i; j++) products[i * size + j] += term * point[j];
    }
  }
  const covariance = symmetricFrom(
    size,
    (i, j) => products[Math.max(i, j) * size + Math.min(i, j)] - centre[i] * centre[j],
  );
  return { weight, centre: [...centre], covariance };
}

const PARTS = 8;
const EM_STEPS = 2;
/** New parts begin this many standard deviations from the centre of the whole. */
const SCATTER = 0.5;
/** A part is drawn toward this multiple of the whole covariance, as if by one point for each coordinate. */
const PRIOR_COVARIANCE = 0.5;
const LEAST_SHARE = 0.02;
/** A proposal that is too wide wastes a few tries, but one that is too narrow leaves chains stuck in the tails. */
const WIDENING = 1.15;
/** One part covers the whole, widened, for whatever the points have missed (Hesterberg 1995). */
const [DEFENSIVE_SHARE, DEFENSIVE_WIDENING] = [0.1, 2];

const partOf = (share: number, centre: number[], covariance: Matrix, widening: number): TPart => ({
  share,
  centre,
  lower: linear.cholesky(covariance.map((row) => linear.scaled(row, widening))),
});

function afterEmStep(parts: readonly TPart[], { points, weights }: WeightedPoints, whole: Moments): TPart[] {
  const mixture = new TMixture(parts);
  const densities = points.map((point) => mixture.densities(point));
  const factors = densities.map((own, n) => weights[n] / sum(own));
  return parts.map((_, part) => {
    const { weight, centre, covariance } = momentsOf({
      points,
      weights: densities.map((own, n) => own[part] * factors[n]),
    });
    const trust = weight / (weight + mixture.size);
    const blended = symmetricFrom(
      mixture.size,
      (i, j) => trust * covariance[i][j] + (1 - trust) * PRIOR_COVARIANCE * whole.covariance[i][j],
    );
    return partOf((weight / whole.weight + LEAST_SHARE) / (1 + PARTS * LEAST_SHARE), centre, blended, WIDENING);
  });
}

/** The `added` mixture takes this share. */
export const mixedWith = (parts: readonly TPart[], added: readonly TPart[], share: number): TPart[] => [
  ...parts.map((part) => ({ ...part, share: (1 - share) * part.share })),
  ...added.map((part) => ({ ...part, share: share * part.share })),
];

const withDefensivePart = (parts: readonly TPart[], { centre, covariance }: Moments): TPart[] =>
  mixedWith(parts, [partOf(1, centre, covariance, DEFENSIVE_WIDENING)], DEFENSIVE_SHARE);

/** The share of a part on a peak, and its covariance against the whole's. */
const [PEAK_SHARE, PEAK_NARROWING] = [0.4, 0.2];

/** For points that are too few to tell parts apart. A `peak` gets a part of its own, as in Raftery and Bao (2010). */
export function roughMixture(sample: WeightedPoints, peak?: Vector): TPart[] {
  const whole = momentsOf(sample);
  const parts = withDefensivePart([partOf(1, whole.centre, whole.covariance, 1)], whole);
  return peak ? mixedWith(parts, [partOf(1, [...peak], whole.covariance, PEAK_NARROWING)], PEAK_SHARE) : parts;
}

/** It starts from the parts of the mixture `before`, unless that was a rough one. */
export function fittedMixture(sample: WeightedPoints, before: readonly TPart[], random: Random): TPart[] {
  const whole = momentsOf(sample);
  const lower = linear.cholesky(whole.covariance);
  const scattered = (): TPart => {
    const offset = linear.apply(
      lower,
      whole.centre.map(() => SCATTER * random.normal()),
    );
    return { share: 1 / PARTS, centre: linear.plus(whole.centre, offset), lower };
  };
  let parts = before.length > PARTS ? before.slice(0, PARTS) : tabulate(PARTS, scattered);
  for (let step = 0; step < EM_STEPS; step++) parts = afterEmStep(parts, sample, whole);
  return withDefensivePart(parts, whole);
}
