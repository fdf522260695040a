// Functions of the parameters that a battery may be meant to measure, over columns of working values.
import { type Model, naturalExpr, type Pair, pairKey, parametersOf, surplusesOf } from "@certeq/model/internal";
import { ColumnKernel, type Columns, Derivatives, type Expr, substitute } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import { columnsOf } from "../criterion/loss.ts";

/** A column of values, then a column of slopes for each working parameter. */
export type Measured = Columns;

/** For formulas in the natural parameters, by name. */
export function functionsOf(model: Model, functions: readonly Expr[]): (draws: Columns) => Measured[] {
  const parameters = parametersOf(model);
  const width = 1 + parameters.length;
  const kernel = new ColumnKernel(
    ["functions", parameters, functions],
    parameters.length,
    width * functions.length,
    ({ values }) => {
      const natural = Object.fromEntries(parameters.map((own, k) => [own.name, naturalExpr(own, values[k])]));
      const derivatives = new Derivatives(values);
      return functions
        .map((formula) => substitute(formula, natural))
        .flatMap((value) => [value, ...derivatives.of(value)]);
    },
  );
  return (draws) => columnsOf(kernel.over(draws), width);
}

/** For each pair in turn, the surplus of its left lottery. */
export const measuredSurpluses = (model: Model, pairs: readonly Pair[]): ((draws: Columns) => Generator<Measured>) =>
  surplusesOf(model, pairs, { scale: "working", slopes: true });

const MAX_OFFERS = 5000;

/** The distinct pairs of a list, each with its share of the list. */
export function distinctOffers(offers: readonly Pair[]): { pairs: Pair[]; shares: number[] } {
  const found = new Map<string, { pair: Pair; count: number }>();
  for (const pair of offers) {
    const key = pairKey(pair);
    found.set(key, { pair, count: (found.get(key)?.count ?? 0) + 1 });
  }
  if (found.size > MAX_OFFERS)
    throw new InputError(
      `There are ${found.size} different offers; the limit is ${MAX_OFFERS}. Give a sample of them.`,
    );
  const entries = [...found.values()];
  return { pairs: entries.map(({ pair }) => pair), shares: entries.map(({ count }) => count / offers.length) };
}
