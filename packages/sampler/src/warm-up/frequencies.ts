// How often each update of the population is made: by its progress for its cost.
import { linear, type Matrix, mean, sum, variance } from "@certeq/numeric/internal";
import type { Tuning } from "../chains/tuning.ts";
import { type ByHamiltonian, type ByMove, byHamiltonian, byMove, HAMILTONIAN_MOVES } from "../moves/moves.ts";
import type { Problem } from "../target/problem.ts";
import { costOf } from "./costs.ts";
import type { Update } from "./observe.ts";

/** For each move, and each of some linear functions of the position: the mean squared jump over the variance. */
export type Jumps = ByMove<readonly number[]>;

export function relativeJumps(positions: Matrix, updates: ByMove<readonly Update[]>, functions: Matrix): Jumps {
  const variances = functions.map((weights) => variance(linear.apply(positions, weights)));
  return byMove((name) =>
    functions.map(
      (weights, i) => mean(updates[name].map(({ jump }) => linear.dot(weights, jump) ** 2)) / variances[i] || 0,
    ),
  );
}

/** Set by trial. After warm-up a Hamiltonian update tends to go the way of the one before, so it gets further than its jumps suggest. */
const GAIN_OF_PERSISTENCE = 1.6;

/** The iterations that an effective draw of the slowest function would take, if it were a slow autoregression. */
export function predictedTime(jumps: Jumps, { moves, sweeps, marginal }: Tuning): number {
  const progress = jumps.centred.map(
    (_, i) =>
      GAIN_OF_PERSISTENCE * sweeps * sum(HAMILTONIAN_MOVES.map((name) => moves[name].frequency * jumps[name][i])) +
      (marginal ? jumps.marginal[i] : 0),
  );
  return 4 / Math.min(...progress);
}

export function withFrequencies(tuning: Tuning, frequencies: Partial<ByHamiltonian<number>>): Tuning {
  const { moves } = tuning;
  return {
    ...tuning,
    moves: byHamiltonian((name) => ({ ...moves[name], frequency: frequencies[name] ?? moves[name].frequency })),
  };
}

/** Set by trial. The partially non-centred update never stops altogether: a funnel that warm-up missed must still be crossed. */
const CANDIDATES = [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32];
/** Set by trial. A later candidate must be this much better, since the estimates are noisy. */
const LEAST_GAIN = 1.03;
/** Set by trial. However fast the population is, some subject takes about this long. */
const SUBJECTS_TIME = 3;

/** By expected squared jumps (Pasarica and Gelman 2010). */
export function costOfEffectiveDraw(problem: Problem, tuning: Tuning, jumps: Jumps): number {
  return Math.max(SUBJECTS_TIME, predictedTime(jumps, tuning)) * costOf(problem, tuning);
}

/** The tuning with the best frequency of the partially non-centred update. */
export function withBestFrequency(problem: Problem, tuning: Tuning, jumps: Jumps): Tuning {
  const cost = (candidate: Tuning): number => costOfEffectiveDraw(problem, candidate, jumps);
  return CANDIDATES.map((partiallyNonCentred) => withFrequencies(tuning, { partiallyNonCentred })).reduce(
    (best, other) => (LEAST_GAIN * cost(other) < cost(best) ? other : best),
  );
}

/** Set by trial. Short moves seem better than they are, since they stall where a ridge is narrowest, and so few jumps give a rough estimate. */
const CREDIT_OF_MARGINAL = 6;
/** Set by trial. Beside the marginal update, sweeps are only for subjects and places that it serves badly. */
const FEW_SWEEPS = 1 / 8;

/** Keeps the marginal update, with few sweeps or many, unless it does not pay. */
export function withOrWithoutMarginal(problem: Problem, tuning: Tuning, jumps: Jumps): Tuning {
  const cost = (candidate: Tuning): number => costOfEffectiveDraw(problem, candidate, jumps);
  const candidates = [{ ...tuning, sweeps: FEW_SWEEPS }, tuning, { ...tuning, marginal: undefined }];
  return candidates.reduce((best, other) => (CREDIT_OF_MARGINAL * cost(other) < cost(best) ? other : best));
}
