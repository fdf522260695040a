import type { Expr, Variable } from "../expr/expr.ts";
import { tabulate } from "../range.ts";
import type { Int, Kernel } from "./kernel.ts";
import { Machine } from "./machine.ts";
import { VECTOR } from "./precision.ts";

/** A table by columns of equal length. */
export type Columns = readonly Float64Array[];

/** What a row's formulas are written from. */
interface ColumnCode {
  readonly kernel: Kernel;
  readonly values: Variable[];
  /** The address of `values`. */
  readonly input: Int;
  /** The caller's own two addresses. */
  readonly addresses: readonly [Int, Int];
}

const CHUNK_VECTORS = 64;

/** Computes columns from columns, row by row, in double precision. */
export class ColumnKernel {
  readonly machine: Machine<"map">;
  readonly #outputs: number;
  readonly #from: number;
  readonly #to: number;

  /** `key` is JSON data that determines the formulas, given the numbers of columns. */
  constructor(key: unknown, inputs: number, outputs: number, formulas: (code: ColumnCode) => readonly Expr[]) {
    const map = (kernel: Kernel, count: Int, from: Int, to: Int, first: Int, second: Int): void => {
      const cursors = [
        [from, inputs * VECTOR],
        [to, outputs * VECTOR],
      ] as const;
      kernel.loop(count, cursors, (input, output) => {
        const values = kernel.loadAll(input, inputs);
        kernel.storeAll(output, formulas({ kernel, values, input, addresses: [first, second] }));
      });
    };
    this.machine = new Machine(["columns", key, inputs, outputs], "double", () => ({ map }));
    this.#outputs = outputs;
    this.#from = this.machine.vectors(CHUNK_VECTORS * inputs);
    this.#to = this.machine.vectors(CHUNK_VECTORS * outputs);
  }

  over(columns: Columns, first = 0, second = 0): Float64Array[] {
    const rows = columns[0].length;
    const results = tabulate(this.#outputs, () => new Float64Array(rows));
    const inputs = this.machine.floats(this.#from, 2 * CHUNK_VECTORS * columns.length);
    const outputs = this.machine.floats(this.#to, 2 * CHUNK_VECTORS * results.length);
    for (let start = 0; start < rows; start += 2 * CHUNK_VECTORS) {
      const count = Math.min(2 * CHUNK_VECTORS, rows - start);
      for (let k = 0; k < columns.length; k++) {
        const column = columns[k];
        for (let n = 0; n < count; n++) inputs[(n & ~1) * columns.length + 2 * k + (n & 1)] = column[start + n];
      }
      this.machine.run.map(Math.ceil(count / 2), this.#from, this.#to, first, second);
      for (let k = 0; k < results.length; k++) {
        const column = results[k];
        for (let n = 0; n < count; n++) column[start + n] = outputs[(n & ~1) * results.length + 2 * k + (n & 1)];
      }
    }
    return results;
  }
}
