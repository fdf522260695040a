import {
  codeSpec,
  logChance,
  type Model,
  ModelCode,
  orImpossible,
  type Pair,
  packBattery,
  parametersOf,
  placeTables,
} from "@certeq/model/internal";
import { ColumnKernel, type Columns, ex, plus, VECTOR } from "@certeq/numeric/internal";

/**
 * Gives two columns, each a mean over the target's pairs: the expected log predictive density of the estimates,
 * and how far it falls short of the truth's own, which is the Kullback-Leibler divergence.
 */
function predictionOf(model: Model, target: readonly Pair[]): (truth: Columns, estimates: Columns) => Float64Array[] {
  const size = parametersOf(model).length;
  const packed = packBattery(model, target);
  const spec = codeSpec(model, packed);
  const { scratchVectors } = packed;
  const prediction = new ColumnKernel(
    ["prediction", spec, scratchVectors],
    2 * size,
    2,
    ({ kernel, values, addresses }) => {
      const [table, scratch] = addresses;
      const subjects = [0, 1].map((k) => {
        const code = new ModelCode(kernel, spec, values.slice(k * size, (k + 1) * size), false);
        const own = kernel.keep(plus(scratch, k * scratchVectors * VECTOR));
        code.fill(table, own);
        return { code, own };
      });
      const rows = subjects[0].code.rows(table);
      const densities = subjects.map(() => kernel.cell(0));
      subjects[0].code.eachRow(rows, [], (row) => {
        const logs = subjects.map(({ code, own }) => {
          const index = code.index(row, own);
          return [index, ex.neg(index)].map((side) => logChance(code.chance(side)));
        });
        for (const [k, density] of densities.entries()) density.add(ex.linear.dot(logs[0].map(ex.exp), logs[k]));
      });
      const [best, achieved] = densities.map((density) => ex.div(density.get(), kernel.toFloat(rows.count)));
      return [orImpossible(achieved), ex.sub(best, orImpossible(achieved))];
    },
  );
  const [table] = placeTables(prediction.machine, packed);
  const scratch = prediction.machine.vectors(2 * scratchVectors);
  return (truth, estimates) => prediction.over([...truth, ...estimates], table, scratch);
}

/** The same two columns, averaged over several targets. */
export function meanPredictionOf(model: Model, targets: readonly (readonly Pair[])[]): ReturnType<typeof predictionOf> {
  const predictions = targets.map((target) => predictionOf(model, target));
  return (truth, estimates) =>
    predictions
      .map((predict) => predict(truth, estimates))
      .reduce((totals, more) => totals.map((column, j) => column.map((total, n) => total + more[j][n])))
      .map((column) => column.map((total) => total / targets.length));
}
