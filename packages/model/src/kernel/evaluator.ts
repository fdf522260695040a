import { type Expr, ex, type Int, type Kernel, Machine, type Precision, VECTOR } from "@certeq/numeric/internal";
import { logChance, orImpossible } from "../formulas/link.ts";
import type { Pair } from "../lottery.ts";
import { hasLosses, type Model, parametersOf } from "../model.ts";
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
  readonly #machine: Machine<"evaluate">;
  readonly #addresses: [table: number, scratch: number, theta: number, out: number];
  /** What each result lacks: the loss model leaves the endowment out. */
  readonly #shifts: Float64Array;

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
    this.#machine = machine;
    this.#addresses = [
      placeTables(machine, packed)[0],
      machine.vectors(packed.scratchVectors),
      machine.vectors(size),
      machine.vectors(pairs.length * width),
    ];
    this.#shifts = new Float64Array(pairs.length * width);
    if (quantity === "ce" && hasLosses(model))
      for (const [row, { endowment = 0 }] of pairs.entries()) this.#shifts[row * width] = endowment;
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
    const machine = this.#machine;
    const { lanes } = machine;
    const shifts = this.#shifts;
    const [table, scratch, theta, out] = this.#addresses;
    const inputs = machine.floats(theta, columns.length * lanes);
    const outputs = machine.floats(out, shifts.length * lanes);
    const results = into ?? new Float64Array(shifts.length * count);
    for (let first = 0; first < count; first += lanes) {
      const used = Math.min(lanes, count - first);
      for (let k = 0; k < columns.length; k++) {
        for (let lane = 0; lane < lanes; lane++)
          inputs[k * lanes + lane] = columns[k][first + Math.min(lane, used - 1)];
      }
      machine.run.evaluate(table, scratch, theta, out);
      for (let j = 0; j < shifts.length; j++) {
        for (let lane = 0; lane < used; lane++)
          results[j * count + first + lane] = outputs[j * lanes + lane] + shifts[j];
      }
    }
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
