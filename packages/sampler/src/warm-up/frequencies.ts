// Where an iteration's time goes: to the subjects that need steps, and to the population's moves that pay.
import { linear, sum, tabulate, variance } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { LANES, laneSums } from "../chains/memory.ts";
import { type ByMove, byMove, POPULATION_MOVES } from "../moves/moves.ts";
import type { MoveTuner } from "./move-tuner.ts";

/** Set by trial, as are the bounds. A subject's steps should leave at most this correlation from one iteration to the next. */
const TARGET_CORRELATION = 0.3;
const [FEWEST_STEPS, MOST_STEPS] = [2, 40];

/** Sets each block's steps from its jumps in the last `iterations`. */
export function allotSteps({ layout, floats, steps }: Chains, iterations: number): void {
  const size = layout.roles.varying.length;
  for (const [block, taken] of steps.entries()) {
    const sums = laneSums(floats.jumps, block, 3 * size);
    const correlations = tabulate(size, (i) => {
      const [total, squares, jumps] = sums.slice(3 * i);
      return 1 - jumps / (2 * (squares - total ** 2 / (LANES * iterations)));
    });
    const correlation = Math.min(0.99, Math.max(0.02, ...correlations.filter(Number.isFinite)));
    const wanted = Math.round((taken * Math.log(TARGET_CORRELATION)) / Math.log(correlation));
    steps[block] = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, 3 * taken, wanted));
  }
}

/** Set by trial. The partially non-centred update never stops altogether: a funnel that warm-up missed must still be crossed. */
const CANDIDATE_FREQUENCIES: readonly ByMove<number>[] = [
  ...[1, 1 / 2, 1 / 4, 1 / 8, 1 / 16].map((partiallyNonCentred) => ({ centred: 1, partiallyNonCentred, joint: 0 })),
  ...[1 / 8, 1 / 2].map((joint) => ({ centred: 1, partiallyNonCentred: 1 / 4, joint })),
];
/** Set by trial. A later candidate must be this much better, since the estimates are noisy. */
const LEAST_GAIN = 1.1;
/** The cost of one gradient, in steps of a subject. A rough estimate, fixed so that draws never depend on a clock. */
const GRADIENT_COST: ByMove<number> = { centred: 0.05, partiallyNonCentred: 1.7, joint: 1.7 };

/**
 * The frequencies that give the slowest coordinate the most progress for their cost. Progress is the expected squared
 * jump distance (Pasarica and Gelman 2010) over the variance. Short moves can jump back and forth
 * on a ridge and get nowhere, so an `autocorrelationTime` that was seen without the joint update limits the progress
 * credited to them.
 */
export function bestFrequencies(chains: Chains, tuners: ByMove<MoveTuner>, autocorrelationTime = 0): ByMove<number> {
  const variances = linear.transpose(tuners.centred.positions).map((column) => variance(column));
  const jumps = byMove((name) => tuners[name].meanSquaredJumps());
  const progressOf = (frequencies: ByMove<number>): number =>
    Math.min(
      ...variances.map(
        (spread, i) => sum(POPULATION_MOVES.map((name) => frequencies[name] * (jumps[name][i] ?? 0))) / spread,
      ),
    );
  // In an autoregression, progress times the autocorrelation time is about 4; but short chains show only about half that time.
  const credit = Math.min(1, 2 / autocorrelationTime / progressOf(CANDIDATE_FREQUENCIES[0]));
  const worth = (frequencies: ByMove<number>): number => {
    const cost = sum(
      POPULATION_MOVES.map((name) => frequencies[name] * GRADIENT_COST[name] * (chains.moves[name].stepCount + 1)),
    );
    const progress = progressOf({
      centred: credit * frequencies.centred,
      partiallyNonCentred: credit * frequencies.partiallyNonCentred,
      joint: frequencies.joint,
    });
    return Math.min(1, progress) / (chains.stepsPerTable + cost);
  };
  return CANDIDATE_FREQUENCIES.reduce((best, frequencies) =>
    worth(frequencies) > LEAST_GAIN * worth(best) ? frequencies : best,
  );
}
