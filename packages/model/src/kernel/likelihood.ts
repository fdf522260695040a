import {
  type Cell,
  type Expr,
  ex,
  type Int,
  type Kernel,
  packLower,
  plus,
  symmetricFrom,
  tabulate,
  times,
  triangleSize,
  VECTOR,
} from "@certeq/numeric/internal";
import { type Chance, orImpossible } from "../formulas/link.ts";
import { parametersOf } from "../model.ts";
import { HEADER, INT_BYTES, RUN } from "./layout.ts";
import { type CodeSpec, ModelCode } from "./model-code.ts";

const { add, log, mul, sub } = ex;

/** Addresses that a likelihood reads. */
export interface LikelihoodInput {
  readonly table: Int;
  readonly scratch: Int;
  /** One vector for each free parameter. */
  readonly theta: Int;
  /** One vector for each row, of 1 or -1, that multiplies its index: so each lane can hold other choices. */
  readonly signs?: Int;
}

/** The log-likelihood, followed by the weighted sums of whatever else `visit` gives for a row. */
function sumOverRows(
  k: Kernel,
  code: ModelCode,
  { table, scratch, signs }: LikelihoodInput,
  extras: number,
  visit: (index: Expr) => { chance: Chance; terms: readonly Expr[] },
): Expr[] {
  code.fill(table, scratch);
  const totals = tabulate(1 + extras, () => k.cell(0));
  const { first } = code.rows(table);
  const runs = plus(table, k.loadInt(table, HEADER.runs));
  k.loop(k.loadInt(table, HEADER.runCount), [[runs, RUN.size * INT_BYTES]], (run) => {
    const [skipped, length, halves] = [RUN.skipped, RUN.length, RUN.halves].map((slot) => k.loadInt(run, slot));
    const sums = totals.map(() => k.cell(0));
    const product: Cell = k.cell(1);
    const rows = { first: plus(first, times(skipped, code.rowBytes)), count: length };
    code.eachRow(rows, [[plus(signs ?? 0, times(skipped, VECTOR)), VECTOR]], (row, sign) => {
      const { chance, terms } = visit(mul(code.index(row, scratch), signs === undefined ? 1 : k.load(sign)));
      product.set(mul(product.get(), add(1, chance.excess)));
      for (const [j, term] of [chance.exponent, ...terms].entries()) sums[j].add(term);
    });
    sums[0].set(sub(sums[0].get(), log(product.get())));
    const weight = mul(0.5, k.toFloat(halves));
    for (const [j, sum] of sums.entries()) totals[j].add(mul(weight, sum.get()));
  });
  const [total, ...rest] = totals.map((cell) => cell.get());
  return [orImpossible(total), ...rest];
}

/** Writes code for a table's log-likelihood. It is minus infinity, never NaN, where the parameters are impossible. */
export function logLikelihoodCode(k: Kernel, spec: CodeSpec, input: LikelihoodInput): Expr {
  const code = new ModelCode(k, spec, k.loadAll(input.theta, parametersOf(spec.model).length), false);
  return sumOverRows(k, code, input, 0, (index) => ({ chance: code.chance(index), terms: [] }))[0];
}

export const scoringSize = (parameters: number): number => 1 + parameters + triangleSize(parameters);

/**
 * Writes code for the log-likelihood, the score and, unless it is not wanted, the lower triangle of the Fisher
 * information, in that order.
 */
export function scoringCode(k: Kernel, spec: CodeSpec, input: LikelihoodInput, withInformation = true): Expr[] {
  const size = parametersOf(spec.model).length;
  const code = new ModelCode(k, spec, k.loadAll(input.theta, size), true);
  return sumOverRows(k, code, input, withInformation ? scoringSize(size) - 1 : size, (index) => {
    const { chance, score, opposite } = code.score(index);
    const information = withInformation ? packLower(symmetricFrom(size, (i, j) => mul(score[i], opposite[j]))) : [];
    return { chance, terms: [...score, ...information] };
  });
}
