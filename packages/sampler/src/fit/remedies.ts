// Warm-up is short, so it can miss a mode that a subject seldom enters, or a long ridge. Longer draws show them.
import { median, sum } from "@certeq/numeric/internal";
import type { ColumnSummary } from "../diagnostics/summarise-column.ts";
import type { ChainState } from "../mcmc/chain-state.ts";

/** Iterations for one effective draw, beyond which it pays to go back to warm-up. */
export const SLOW = 20;
/** What extra steps aim for. */
const BRISK = 6;
const MOST_STEPS = 600;
/** The steps of all subjects together may grow by this factor each time. */
const MOST_GROWTH = 1.7;

/** Iterations, over all chains, for one effective draw. */
export function slowness({ ess_bulk, ess_tail }: ColumnSummary, iterations: number): number {
  return iterations / Math.min(ess_bulk, ess_tail) || 0;
}

/** More steps for the subjects who are slower than most. What slows all alike is the population, which steps cannot help. */
function stepsForSlow(steps: Int32Array, slownesses: readonly number[]): Int32Array {
  const aim = Math.max(BRISK, 1.5 * median(slownesses));
  const extras = slownesses.map((own, s) => Math.max(0, Math.min(MOST_STEPS - steps[s], steps[s] * (own / aim - 1))));
  const granted = Math.min(1, ((MOST_GROWTH - 1) * sum(steps) + 100) / sum(extras));
  return steps.map((own, s) => own + Math.round(granted * extras[s]));
}

/** The slowness of the slowest variable of each subject, and of the population. */
export interface Slowness {
  readonly subjects: readonly number[];
  readonly population: number;
}

const LONGEST_FLOW = 30;

/** The state with which to go back to warm-up, where each move of the population is tried anew. */
export function remedied(state: ChainState, { subjects, population }: Slowness): ChainState {
  const { hold, carry, flow } = state.tunings;
  // A random walk that takes n iterations to cross a ridge has steps of about 1 / sqrt(n) of its length.
  const duration = Math.min(LONGEST_FLOW, Math.max(flow.duration, 2 * Math.sqrt(population)));
  const isTried = flow.chance > 0 || population > SLOW;
  return {
    ...state,
    steps: stepsForSlow(state.steps, subjects),
    tunings: { hold, carry: { ...carry, chance: 0.5 }, flow: { ...flow, duration, chance: isTried ? 0.25 : 0 } },
  };
}
