// The surplus of a choice is the certainty equivalent of the chosen lottery, less that of the rejected one.
import { type Columns, tabulate } from "@certeq/numeric/internal";
import { batchesOf } from "@certeq/task/internal";
import { Evaluator, type EvaluatorOptions } from "./kernel/evaluator.ts";
import type { Pair } from "./lottery.ts";
import type { Model } from "./model.ts";

/** The pair's left lottery, and its right one unless that is empty: each alone, as `Evaluator` values it. */
export function lotteriesOf({ left, right, endowment = 0 }: Pair): Pair[] {
  return (right.length > 0 ? [left, right] : [left]).map((lottery) => ({ left: lottery, right: [], endowment }));
}

/** It bounds memory, however many pairs there are. */
const PAIRS_AT_ONCE = 64;

/**
 * Gives, for each clean pair in turn, the surplus of choosing its left lottery: a column with a value for each draw,
 * then any columns of slopes. If the pairs' right lotteries are empty, that is the left one's certainty equivalent.
 */
export function surplusesOf(
  model: Model,
  pairs: readonly Pair[],
  options: EvaluatorOptions = {},
): (draws: readonly ArrayLike<number>[]) => Generator<Columns> {
  const batches = batchesOf(pairs, PAIRS_AT_ONCE).map((some) => {
    const lotteries = some.map(lotteriesOf);
    const [lefts, rights] = [0, 1].map((side) => lotteries.flatMap((own) => own[side] ?? []));
    return { size: some.length, evaluator: new Evaluator(model, [...lefts, ...rights], "ce", options) };
  });
  return function* (draws) {
    const count = draws[0].length;
    for (const { size, evaluator } of batches) {
      const { width } = evaluator;
      const values = evaluator.over(draws);
      const firstRight = size * width * count;
      for (let k = firstRight; k < values.length; k++) values[k - firstRight] -= values[k];
      const column = (at: number): Float64Array => values.subarray(at * count, (at + 1) * count);
      for (let pair = 0; pair < size; pair++) yield tabulate(width, (j) => column(pair * width + j));
    }
  };
}
