import { Evaluator, type Model, type Pair } from "@certeq/model";
import { type Columns, tabulate } from "@certeq/numeric";

/**
 * Gives the certainty equivalent of each left lottery, less that of the right one unless it is empty.
 * The result holds, for each pair, a column of values and then any columns of slopes on the working scale.
 */
export function surplusOf(model: Model, pairs: readonly Pair[], slopes: boolean): (draws: Columns) => Float64Array[][] {
  const isLone = pairs[0].right.length === 0;
  const lotteries = isLone ? pairs : [...pairs, ...pairs.map((pair) => ({ ...pair, left: pair.right }))];
  const evaluator = new Evaluator(model, lotteries, "ce", { scale: "working", slopes });
  return (draws) => {
    const count = draws[0].length;
    const values = evaluator.over(draws);
    const half = values.length / 2;
    if (!isLone) for (let k = 0; k < half; k++) values[k] -= values[half + k];
    return pairs.map((_, pair) =>
      tabulate(evaluator.width, (j) => {
        const start = (pair * evaluator.width + j) * count;
        return values.subarray(start, start + count);
      }),
    );
  };
}
