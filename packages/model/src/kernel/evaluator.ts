import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  Machine,
  type Precision,
  tabulate,
  VECTOR,
} from "@certeq/numeric/internal";
import { logChance, orImpossible } from "../formulas/link.ts";
import type { Pair } from "../lottery.ts";
import { hasLosses, type Model, parametersOf } from "../model.ts";
import { type LaneFunction, overLanes } from "./lanes.ts";
import { type CodeSpec, codeSpec, ModelCode } from "./model-code.ts";
import { packBattery, placeTables } from "./pack.ts";

const QUANTITIES = {
  /** NaN where the parameters are impossible. */
  index: (code: ModelCode, row: Int, scratch: Int): Expr => code.index(row, scratch),
  logLeft: (code: ModelCode, row: Int, scratch: Int): Expr =>
    orImpossible(logChance(code.chance(code.index(row, scratch)))),
  logRight: (code: ModelCode, row: Int, scratch: Int): Expr =>
    orImpossible(logChance(code.chance(ex.neg(code.index(row, scratch))))),
  /** The certainty equivalent of the left lottery, endowment included. The right one may be empty. */
  ce: (code: ModelCode, row: Int, scratch: Int): Expr => code.certaintyEquivalent(row, scratch),
};

export interface EvaluatorOptions {
  /** The scale of the parameters and slopes. Default "natural". */
  readonly scale?: CodeSpec["scale"];
  /** Whether each value is followed by its gradient. */
  readonly slopes?: boolean;
  /** Default "double". */
  readonly precision?: Precision;
}

/** One quantity for each of a list of clean pairs, at any number of parameter vectors. Make it once and reuse it. */
export class Evaluator {
  /** Results for each pair: the value, then any slopes. */
  readonly width: number;
  readonly #function: LaneFunction;
  /** The results that lack an endowment, which the loss model leaves out. */
  readonly #shifts: (readonly [result: number, endowment: number])[];

  constructor(model: Model, pairs: readonly Pair[], quantity: keyof typeof QUANTITIES, options: EvaluatorOptions = {}) {
    const { scale = "natural", slopes = false, precision = "double" } = options;
    const size = parametersOf(model).length;
    const packed = packBattery(model, pairs, quantity === "ce" ? "ce" : "index");
    const spec = codeSpec(model, packed, scale);
    const width = slopes ? 1 + size : 1;
    const evaluate = (k: Kernel, table: Int, scratch: Int, theta: Int, out: Int): void => {
      const code = new ModelCode(k, spec, k.loadAll(theta, size), slopes);
      code.storeRows(table, scratch, [out, width * VECTOR], (row) => {
        const value = QUANTITIES[quantity](code, row, scratch);
        return [value, ...(slopes ? code.slopes(value) : [])];
      });
    };
    const machine = new Machine(["evaluator", spec, quantity, slopes], precision, () => ({ evaluate }));
    this.width = width;
    const [table] = placeTables(machine, packed);
    const slots = tabulate(pairs.length * width, (slot) => slot);
    const [scratch, theta, out] = [packed.scratchVectors, size, slots.length].map((count) => machine.vectors(count));
    this.#function = { machine, theta, out, slots, call: () => machine.run.evaluate(table, scratch, theta, out) };
    this.#shifts =
      quantity === "ce" && hasLosses(model)
        ? pairs.flatMap(({ endowment }, row) => (endowment ? [[row * width, endowment] as const] : []))
        : [];
  }

  /**
   * `columns` has one column for each free parameter, with `count` values.
   * Result `j` of pair `i` at vector `n` is at `(i * width + j) * count + n`.
   */
  over(
    columns: readonly ArrayLike<number>[],
    count: number = columns[0]?.length ?? 1,
    into?: Float64Array,
  ): Float64Array {
    const results = overLanes(this.#function, columns, count, into);
    for (const [j, endowment] of this.#shifts) for (let n = 0; n < count; n++) results[j * count + n] += endowment;
    return results;
  }

  /** The results at one parameter vector. */
  at(theta: readonly number[]): Float64Array {
    return this.over(
      theta.map((value) => [value]),
      1,
    );
  }
}
