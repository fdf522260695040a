// Warm-up is short, so it can miss a mode that a subject seldom enters, or a long ridge. Longer draws show them.
import { median, sum } from "@certeq/numeric/internal";
import type { ChainState } from "../chains/chain-state.ts";
import type { ColumnSummary } from "../diagnostics/summarise-column.ts";

// Every constant in this file was set by trial.
/** The autocorrelation time beyond which it pays to go back to warm-up. */
export const SLOW_TIME = 20;
/** The autocorrelation time that extra steps aim for. */
const TARGET_TIME = 6;
const MOST_STEPS = 600;
/** The steps of all subjects together may grow by this factor each time. */
const MOST_GROWTH = 1.7;

/** The integrated autocorrelation time: iterations, over all chains, for one effective draw. */
export function autocorrelationTime({ ess_bulk, ess_tail }: ColumnSummary, iterations: number): number {
  return iterations / Math.min(ess_bulk, ess_tail) || 0;
}

/** More steps for the subjects who are slower than most. What slows all alike is the population, which steps cannot help. */
function stepsForSlow(steps: Int32Array, times: readonly number[]): Int32Array {
  const aim = Math.max(TARGET_TIME, 1.5 * median(times));
  const extras = times.map((own, s) => Math.max(0, Math.min(MOST_STEPS - steps[s], steps[s] * (own / aim - 1))));
  const granted = Math.min(1, ((MOST_GROWTH - 1) * sum(steps) + 100) / sum(extras));
  return steps.map((own, s) => own + Math.round(granted * extras[s]));
}

/** The autocorrelation time of the slowest variable of each block, and of the population. */
export interface AutocorrelationTimes {
  readonly blocks: readonly number[];
  readonly population: number;
}

const LONGEST_JOINT_PATH = 30;

/** The state with which to go back to warm-up, where each move of the population is tried anew. */
export function retuned(state: ChainState, { blocks, population }: AutocorrelationTimes): ChainState {
  const { centred, partiallyNonCentred, joint } = state.tunings;
  // A random walk that takes n iterations to cross a ridge has steps of about 1 / sqrt(n) of its length.
  const duration = Math.min(LONGEST_JOINT_PATH, Math.max(joint.duration, 2 * Math.sqrt(population)));
  const isTried = joint.frequency > 0 || population > SLOW_TIME;
  return {
    ...state,
    steps: stepsForSlow(state.steps, blocks),
    tunings: {
      centred,
      partiallyNonCentred: { ...partiallyNonCentred, frequency: 0.5 },
      joint: { ...joint, duration, frequency: isTried ? 0.25 : 0 },
    },
  };
}
