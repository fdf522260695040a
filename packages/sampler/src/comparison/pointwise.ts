import { codeSpec, ModelCode, parametersOf, placeTables, pointwiseCode } from "@certeq/model/internal";
import { type Int, type Kernel, Machine, plus, sum, tabulate, times, VECTOR } from "@certeq/numeric/internal";
import type { Batch } from "./observations.ts";

/** Each observation's log-likelihood at every draw, with draws across the SIMD lanes. Each is good until the next. */
export function* logLikelihoodsOf({ model, tables, widths, draws, values }: Batch): Generator<Float32Array> {
  const size = parametersOf(model).length;
  const spec = codeSpec(model, tables, "natural");
  const evaluate = (k: Kernel, table: Int, scratch: Int, columns: Int, out: Int, vectors: Int): void => {
    const stride = k.keep(times(vectors, VECTOR));
    k.loop(
      vectors,
      [
        [columns, VECTOR],
        [out, VECTOR],
      ],
      (theta, results) => {
        const code = new ModelCode(
          k,
          spec,
          tabulate(size, (j) => k.load(plus(theta, times(stride, j)))),
          false,
        );
        code.fill(table, scratch);
        pointwiseCode({ kernel: k, code, table, scratch }, results, stride);
      },
    );
  };
  const machine = new Machine(["pointwise", spec], "single", () => ({ evaluate }));
  const vectors = Math.ceil(draws / machine.lanes);
  const mostRows = widths.reduce((most, own) => Math.max(most, sum(own)), 0);
  const addresses = placeTables(machine, tables);
  const [scratch, columns, out] = [tables.scratchVectors, size * vectors, mostRows * vectors].map((count) =>
    machine.vectors(count),
  );
  const line = (start: number, at: number): Float32Array =>
    machine.floats(start + at * vectors * VECTOR, draws) as Float32Array;
  for (const [table, own] of widths.entries()) {
    for (let j = 0, from = table * size * draws; j < size; j++, from += draws) {
      line(columns, j).set(values.subarray(from, from + draws));
    }
    machine.run.evaluate(addresses[table], scratch, columns, out, vectors);
    let row = 0;
    for (const width of own) {
      const [first, last] = [line(out, row), line(out, row + width - 1)];
      yield width === 1 ? first : first.map((value, draw) => (value + last[draw]) / 2);
      row += width;
    }
  }
}
