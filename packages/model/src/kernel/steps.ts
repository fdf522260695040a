import { InputError } from "@certeq/task";
import type { Lottery } from "../lottery.ts";
import { hasLosses, type Model, partName, utilityOf } from "../model.ts";
import type { Comparison } from "../question.ts";

/** The rise from one prize to the next, and each lottery's chance of reaching the higher one. */
export interface Step {
  readonly from: number;
  readonly to: number;
  readonly first: number;
  readonly second: number;
}

/** One side of the comparison of two lotteries, with the steps at which they differ. */
export interface Staircase {
  readonly lowest: number;
  readonly highest: number;
  readonly steps: readonly Step[];
}

/** Exactly 1 where no prize is lower. Rounding lets sums such as 0.1 + 0.2 and 0.3 share one weight. */
function chanceOfAtLeast(lottery: Lottery, prize: number): number {
  let chance = 0;
  let missed = false;
  for (const [x, p] of lottery) {
    if (x >= prize) chance += p;
    else missed = true;
  }
  if (!missed) return lottery.length > 0 ? 1 : 0;
  return chance < 1e-3 ? chance : Math.min(1, Math.round(chance * 1e14) / 1e14);
}

function staircase(first: Lottery, second: Lottery, context: readonly number[]): Staircase {
  const prizes = [...new Set([...first, ...second].map(([prize]) => prize))].sort((a, b) => a - b);
  const steps = prizes.slice(1).map((to, k) => ({
    from: prizes[k],
    to,
    first: chanceOfAtLeast(first, to),
    second: chanceOfAtLeast(second, to),
  }));
  return {
    lowest: Math.min(prizes[0], ...context),
    highest: Math.max(prizes[prizes.length - 1], ...context),
    steps: steps.filter((step) => step.first !== step.second),
  };
}

/** What a prize amounts to on each side of the model: a final prize, or a gain and the size of a loss. */
export function amountsOf(model: Model, endowment: number): ((prize: number) => number)[] {
  if (!hasLosses(model)) return [(prize) => prize + endowment];
  return [(prize) => Math.max(prize, 0), (prize) => Math.max(-prize, 0)];
}

/** One staircase for each side of the model. With an empty `right`, they describe `left` alone. */
export function staircasesOf(model: Model, { left, right, endowment = 0, context = [] }: Comparison): Staircase[] {
  const seenAs = (amount: (prize: number) => number): Staircase => {
    const [a, b] = [left, right].map((lottery): Lottery => lottery.map(([prize, p]) => [amount(prize), p]));
    return staircase(a, b, context.map(amount));
  };
  const staircases = amountsOf(model, endowment).map(seenAs);
  const [final] = staircases;
  if (final.lowest < 0 && !utilityOf(model).allowsNegativePrizes) {
    throw new InputError(
      `A final prize is ${final.lowest}, and ${partName(model.utility)} utility is not defined below 0. ` +
        'Give the money that subjects start with as `endowment`, or use the loss model, `preset: "cpt"`.',
    );
  }
  return staircases;
}
