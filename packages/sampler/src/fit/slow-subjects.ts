// Warm-up is short, so it can miss a mode that a subject seldom enters and then stays in. Longer draws show it.
import { median, sum } from "@certeq/numeric";
import type { ColumnSummary } from "../diagnostics/summarise-column.ts";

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
export function stepsForSlow(steps: Int32Array, slownesses: readonly number[]): Int32Array {
  const aim = Math.max(BRISK, 1.5 * median(slownesses));
  const extras = slownesses.map((own, s) => Math.max(0, Math.min(MOST_STEPS - steps[s], steps[s] * (own / aim - 1))));
  const granted = Math.min(1, ((MOST_GROWTH - 1) * sum(steps) + 100) / sum(extras));
  return steps.map((own, s) => own + Math.round(granted * extras[s]));
}
