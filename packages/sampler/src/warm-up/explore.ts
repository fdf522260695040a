// Finds the marginal update's proposal by adaptive importance sampling: each round draws from the proposal, weighs the
// draws by the guide, and fits the proposal again. Every constant in this file was set by trial.
import { linear, type Random, sum, tabulate } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import type { MarginalTuning, WeighedPoint } from "../moves/marginal.ts";
import type { TPart } from "../moves/t-mixture.ts";
import { fittedMixture, mixedWith, roughMixture, type WeightedPoints } from "./fit-mixture.ts";

export interface Exploration extends WeightedPoints {
  /** The first proposal, which keeps a small share of every later one. */
  readonly first: readonly TPart[];
  /** The share of fresh draws that the guide would have accepted in the last round, and in the best one before it. */
  readonly acceptance: number;
  readonly earlierAcceptance: number;
}

export const unexplored = (first: readonly TPart[]): Exploration => ({
  first,
  points: [],
  weights: [],
  acceptance: 0,
  earlierAcceptance: 0,
});

/** The draws of the next round. Later rounds are there to find the tails, which takes more. */
export const drawsOfRound = ({ proposal }: MarginalTuning, isLater: boolean): number =>
  (isLater ? 1000 : 400) * proposal[0].centre.length;
/** The guide is shifted anew after so many, so that its errors average out. */
const DRAWS_PER_SHIFT = 32;

export interface Explored {
  readonly draws: WeighedPoint[];
  /** Where the subchains are. They may have found a peak that the draws miss. */
  readonly visited: WeighedPoint[];
}

export function explore({ marginal }: Chains, count: number, random: Random): Explored {
  const visited = marginal?.weighedPresent() ?? [];
  const draws = tabulate(
    Math.ceil(count / DRAWS_PER_SHIFT),
    () => marginal?.weighedDraws(DRAWS_PER_SHIFT, random) ?? [],
  );
  return { draws: draws.flat(), visited };
}

/** The first proposal keeps this share, so that a chain can leave a lesser peak, and may still find a higher one. */
const FIRST_SHARE = 0.04;

/** The chance that a fresh draw is accepted in place of one from the target, given log-weights in falling order. */
function acceptanceOf(sorted: readonly number[]): number {
  const weights = sorted.map((logWeight) => Math.exp(logWeight - sorted[0]));
  return sum(weights.map((weight, rank) => weight * (2 * rank + 1))) / weights.length / sum(weights);
}

/** Only this many times the root of the number of draws count as heavy. */
const [HEAVY_AT_FIRST, HEAVY] = [1.5, 0.4];
/**
 * A heavy draw weighs at most this many times the lightest of them, or a few would decide the fit. While the proposal is
 * rough they weigh alike. Later they show where its tails are too short, and chains would stick.
 */
const HEAVIEST = 30;
/** A subchain that is at a heavy point adds this share of all the weight. */
const SHARE_OF_STUCK = 0.02;
/** Draws under this share of the lightest heavy one are thinned, to save time. */
const LIGHTEST = 0.08;

/** Points that are lighter than `least` are dropped or raised to it, at random. */
function thinned({ points, weights }: WeightedPoints, least: number, random: Random): WeightedPoints {
  const kept = [...points.keys()].filter((n) => weights[n] > least * random.uniform());
  return { points: kept.map((n) => points[n]), weights: kept.map((n) => Math.max(least, weights[n])) };
}

/** With weights of at most `most` times that of the log-weight `level`. */
function clipped(draws: readonly WeighedPoint[], level: number, most: number, random: Random): WeightedPoints {
  const all = {
    points: draws.map(({ point }) => point),
    weights: draws.map(({ logWeight }) => Math.min(most, Math.exp(logWeight - level))),
  };
  const { points, weights } = thinned(all, LIGHTEST, random);
  const levelled = weights.map((weight) => Math.min(1, weight));
  return { points, weights: linear.scaled(weights, sum(levelled) / linear.dot(levelled, levelled)) };
}

const joined = (...samples: readonly WeightedPoints[]): WeightedPoints => ({
  points: samples.flatMap(({ points }) => points),
  weights: samples.flatMap(({ weights }) => weights),
});

/** About so many points of all rounds are kept, for each coordinate. */
const POINTS_PER_COORDINATE = 350;
/** Under this acceptance the proposal is still far from the guide's posterior, and its draws are used once only. */
const ROUGH = 0.04;
/** The tries of an update would have this many fresh draws accepted. */
const ACCEPTED_TRIES = 5;
const MOST_TRIES = 100;

/** A point is on a peak that the proposal misses if its log-weight is this far above that of the lightest heavy draw. */
const PEAK_HEIGHT = 10;

const heaviestFirst = (points: readonly WeighedPoint[]): WeighedPoint[] =>
  points.filter(({ logWeight }) => Number.isFinite(logWeight)).sort((a, b) => b.logWeight - a.logWeight);

export function afterExploring(
  marginal: MarginalTuning,
  known: Exploration,
  explored: readonly Explored[],
  random: Random,
): { marginal: MarginalTuning; exploration: Exploration } {
  const draws = explored.flatMap((own) => own.draws);
  const sorted = heaviestFirst(draws);
  const visited = explored.flatMap((own) => own.visited);
  const levelOf = (heavy: number): number =>
    sorted[Math.min(sorted.length - 1, Math.round(heavy * Math.sqrt(draws.length)))]?.logWeight;
  const [heaviest] = heaviestFirst([...sorted.slice(0, 1), ...visited]);
  // Clipped weights would never lead to such a peak, and what was known of the rest would only hold the proposal back.
  const isPeak = heaviest?.logWeight - levelOf(HEAVY) > PEAK_HEIGHT;
  const before = isPeak ? unexplored(known.first) : known;
  const accepted = (acceptanceOf(sorted.map(({ logWeight }) => logWeight)) * sorted.length) / draws.length;
  const acceptance = isPeak ? 0 : accepted || 0;
  const earlierAcceptance = Math.max(before.acceptance, before.earlierAcceptance);
  const exploration = { ...before, acceptance, earlierAcceptance };
  const tries = Math.min(MOST_TRIES, Math.ceil(ACCEPTED_TRIES / Math.max(acceptance, earlierAcceptance)));
  if (sorted.length < draws.length / 10) return { marginal: { ...marginal, tries }, exploration };

  const proposing = (fitted: readonly TPart[]): MarginalTuning => ({
    ...marginal,
    tries,
    proposal: mixedWith(fitted, known.first, FIRST_SHARE),
  });
  if (Math.max(acceptance, earlierAcceptance) < ROUGH) {
    const own = clipped(sorted, levelOf(HEAVY_AT_FIRST), 1, random);
    return { marginal: proposing(roughMixture(own, isPeak ? heaviest.point : undefined)), exploration };
  }
  const drawn = joined(before, clipped(sorted, levelOf(HEAVY), HEAVIEST, random));
  const total = sum(drawn.weights);
  const stuck = visited.filter(({ logWeight }) => logWeight > levelOf(HEAVY)).map(({ point }) => point);
  const all = thinned(
    joined(drawn, { points: stuck, weights: stuck.map(() => SHARE_OF_STUCK * total) }),
    total / (POINTS_PER_COORDINATE * marginal.proposal[0].centre.length),
    random,
  );
  return {
    marginal: proposing(fittedMixture(all, marginal.proposal, random)),
    exploration: { ...exploration, ...all },
  };
}

const LEAST_GAIN = 1.15;
/** One after another. */
export const MOST_ROUNDS = 16;
/** A proposal with the first acceptance is left as it is once it stops gaining, and one with the second in any case. */
const [FAIR, GOOD] = [0.15, 0.3];

const hasGained = ({ acceptance, earlierAcceptance }: Exploration): boolean =>
  acceptance > LEAST_GAIN * earlierAcceptance;

/** Whether a further round is worth making, once the chains are running. */
export const canImprove = (own: Exploration): boolean => own.acceptance < (hasGained(own) ? GOOD : FAIR);

/** Whether the chains should wait for a further round. */
export const isImproving = (own: Exploration): boolean => own.acceptance < (hasGained(own) ? GOOD : ROUGH);
