import {
  AnswerLaws,
  codeSpec,
  isPair,
  isValuation,
  logChance,
  type Model,
  ModelCode,
  orImpossible,
  type Pair,
  packBattery,
  parametersOf,
  placeTables,
  type Question,
} from "@certeq/model/internal";
import { ColumnKernel, type Columns, ex, mean, plus, sum, VECTOR } from "@certeq/numeric/internal";

type Prediction = (truth: Columns, estimates: Columns) => Float64Array[];

/**
 * Gives two columns, each a mean over the target's pairs: the expected log predictive density of the estimates,
 * and how far it falls short of the truth's own, which is the Kullback-Leibler divergence.
 */
function predictionOfPairs(model: Model, target: readonly Pair[]): Prediction {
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

/** The mean, under the first law, of the log-probability of an answer under the second. */
function expectedLog(question: Question, truth: readonly number[], other: readonly number[]): number {
  if (!isValuation(question)) return truth.reduce((total, log, k) => total + Math.exp(log) * other[k], 0);
  const [[mean, sd], [centre, width]] = [truth, other];
  return -(sd ** 2 + (mean - centre) ** 2) / (2 * width ** 2) - Math.log(width * Math.sqrt(2 * Math.PI));
}

/** The same for the other kinds of question, which are few in any battery. */
function predictionOfOthers(model: Model, target: readonly Question[]): Prediction {
  const laws = new AnswerLaws(model, target, { scale: "working" });
  return (truth, estimates) => {
    const forecasts = [laws.over(truth), laws.over(estimates)];
    const [best, achieved] = forecasts.map((forecast) =>
      Float64Array.from(truth[0], (_, n) => {
        const logs = target.map((question, q) => expectedLog(question, forecasts[0].law(q, n), forecast.law(q, n)));
        return logs.some(Number.isNaN) ? -Infinity : mean(logs);
      }),
    );
    return [achieved, best.map((value, n) => value - achieved[n])];
  };
}

function weightedMean(predictions: readonly Prediction[], weights: readonly number[]): Prediction {
  if (predictions.length === 1) return predictions[0];
  return (truth, estimates) =>
    predictions
      .map((predict, k) => predict(truth, estimates).map((column) => column.map((value) => weights[k] * value)))
      .reduce((totals, more) => totals.map((column, j) => column.map((total, n) => total + more[j][n])))
      .map((column) => column.map((total) => total / sum(weights)));
}

function predictionOf(model: Model, target: readonly Question[]): Prediction {
  const [pairs, others] = [target.filter(isPair), target.filter((question) => !isPair(question))];
  if (others.length === 0) return predictionOfPairs(model, pairs);
  if (pairs.length === 0) return predictionOfOthers(model, others);
  return weightedMean(
    [predictionOfPairs(model, pairs), predictionOfOthers(model, others)],
    [pairs.length, others.length],
  );
}

/** The same two columns, averaged over several targets. */
export function meanPredictionOf(model: Model, targets: readonly (readonly Question[])[]): Prediction {
  return weightedMean(
    targets.map((target) => predictionOf(model, target)),
    targets.map(() => 1),
  );
}
