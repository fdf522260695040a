// Where an iteration's time goes: to the subjects that need steps, and to carrying moves if they pay.
import { linear, mean, tabulate, variance } from "@certeq/numeric";
import type { Chains } from "./chains.ts";
import { LANES, laneSums } from "./memory.ts";
import type { MoveTuner } from "./move-tuner.ts";

/** A subject's steps should leave at most this correlation from one iteration to the next. */
const TARGET_CORRELATION = 0.3;
const [FEWEST_STEPS, MOST_STEPS] = [2, 40];

/** Sets each subject's steps from their jumps in the last `iterations`. */
export function allotSteps({ shape, floats, steps }: Chains, iterations: number): void {
  const size = shape.roles.varying.length;
  for (const [subject, taken] of steps.entries()) {
    const sums = laneSums(floats.jumps, subject, 3 * size);
    const correlations = tabulate(size, (i) => {
      const [scores, squares, jumps] = sums.slice(3 * i);
      return 1 - jumps / (2 * (squares - scores ** 2 / (LANES * iterations)));
    });
    const correlation = Math.min(0.99, Math.max(0.02, ...correlations.filter(Number.isFinite)));
    const wanted = Math.round((taken * Math.log(TARGET_CORRELATION)) / Math.log(correlation));
    steps[subject] = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, 3 * taken, wanted));
  }
}

/** Never 0: a funnel that warm-up missed must still be crossed. */
const CARRY_CHANCES = [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16];
/** The likelihood with its score, in steps of a subject. */
const GRADIENT_COST = 1.7;

/** The chance that gives the slowest coordinate the most progress for its cost. */
export function bestCarryChance(chains: Chains, hold: MoveTuner, carry: MoveTuner): number {
  const [held, carried] = [hold.meanSquaredJumps(), carry.meanSquaredJumps()];
  if (carried.length === 0) return 1;
  const variances = linear.transpose(hold.positions).map((column) => variance(column));
  const worth = (chance: number): number => {
    const progress = Math.min(...variances.map((spread, i) => (held[i] + chance * carried[i]) / spread));
    return (
      Math.min(1, progress) / (mean([...chains.steps]) + 0.3 + chance * GRADIENT_COST * (chains.carry.stepCount + 1))
    );
  };
  return CARRY_CHANCES.reduce((best, chance) => (worth(chance) > 1.1 * worth(best) ? chance : best));
}
