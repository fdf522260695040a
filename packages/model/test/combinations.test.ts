import { Random, tabulate } from "@certeq/numeric";
import { describe, expect, test } from "vitest";
import {
  certaintyEquivalents,
  choiceIndices,
  cleanPair,
  Evaluator,
  LINK_NAMES,
  likelihood,
  modelOf,
  parametersOf,
  populationOf,
  preferencesAt,
  SCALES,
  subjectSampler,
  UTILITY_NAMES,
  WEIGHTING_NAMES,
} from "../src/internal.ts";
import { expectClose, randomLottery } from "./helpers.ts";
import { textbook } from "./textbook.ts";

const combinations = UTILITY_NAMES.flatMap((utility) =>
  WEIGHTING_NAMES.flatMap((weighting) =>
    SCALES.flatMap((scale) => LINK_NAMES.map((link) => ({ utility, weighting, scale, link }))),
  ),
);
const withLosses = UTILITY_NAMES.flatMap((utility, u) =>
  SCALES.map((scale, s) => ({
    preset: "cpt",
    utility,
    scale,
    weighting: WEIGHTING_NAMES[(3 * u + s + 1) % 7],
    link: LINK_NAMES[s % 2],
    separate: [[], ["utility"], ["utility", "weighting"]][(u + s) % 3],
    tremble: u === s,
  })),
);
const others = [
  { preset: "cpt" },
  { preset: "bland" },
  { preset: "bland-rho", tremble: true },
  { fixed: { r: 0.3, phi: 0.8 } },
];

describe.each([...combinations, ...withLosses, ...others])("%j", (options) => {
  const model = modelOf(options);
  const random = new Random(5, JSON.stringify(options));
  const lowest = model.preset === "cpt" ? -10 : 0;
  const rows = tabulate(12, (k) => ({
    left: randomLottery(random, lowest),
    right: randomLottery(random, lowest),
    endowment: k % 2 === 0 ? 0 : 3,
    choseLeft: random.integer(3) / 2,
  }));
  const pairs = rows.map(cleanPair);
  const drawn = preferencesAt(model, subjectSampler(populationOf(model, pairs))(random));
  // Prizes of 0 are in play, so the textbook needs r below 1; and its probabilities must not underflow.
  for (const name of ["r", "r_loss"]) if (name in drawn) drawn[name] = Math.min(drawn[name], 0.8);
  const oracle = (preferences) => textbook(model, { ...preferences, ...model.fixed });
  if (drawn.mu) drawn.mu *= Math.max(1, ...rows.map((row) => Math.abs(oracle(drawn).index(row)) / 6));
  const names = parametersOf(model).map(({ name }) => name);

  test("values, score and information follow the definitions", () => {
    expectClose(
      choiceIndices(model, rows, drawn),
      rows.map((row) => oracle(drawn).index(row)),
      1e-8,
      "index",
    );
    const lotteries = rows.map(({ left }) => left);
    expectClose(
      certaintyEquivalents(model, lotteries, drawn),
      lotteries.map(oracle(drawn).certaintyEquivalent),
      1e-8,
      "ce",
    );

    const logs = (preferences, sign) => {
      const { chance, index } = oracle(preferences);
      return rows.map((row) => Math.log(chance(sign * index(row))));
    };
    const slopes = (sign) =>
      names.map((name) => {
        const step = 1e-5 * Math.max(Math.abs(drawn[name]), 0.01);
        const [up, down] = [step, -step].map((change) => logs({ ...drawn, [name]: drawn[name] + change }, sign));
        return up.map((value, k) => (value - down[k]) / (2 * step));
      });
    const observed = (left, right) =>
      rows.reduce((sum, { choseLeft }, k) => sum + choseLeft * left[k] + (1 - choseLeft) * right[k], 0);
    const [left, right, leftSlopes, rightSlopes] = [logs(drawn, 1), logs(drawn, -1), slopes(1), slopes(-1)];
    const expectedProduct = (i, j) =>
      rows.reduce(
        (sum, _, k) =>
          sum +
          Math.exp(left[k]) * leftSlopes[i][k] * leftSlopes[j][k] +
          Math.exp(right[k]) * rightSlopes[i][k] * rightSlopes[j][k],
        0,
      );
    const result = likelihood(model, rows, drawn);
    expectClose(result.logLikelihood, observed(left, right), 1e-8, "log-likelihood");
    expectClose(
      result.score,
      names.map((_, i) => observed(leftSlopes[i], rightSlopes[i])),
      1e-5,
      "score",
    );
    expectClose(
      result.information,
      names.map((_, i) => names.map((_, j) => expectedProduct(i, j))),
      1e-5,
      "information",
    );
  });

  test("single precision agrees, and the order of rows and prizes does not matter", () => {
    const single = new Evaluator(model, pairs, "index", { precision: "single" }).at(names.map((name) => drawn[name]));
    expectClose([...single], choiceIndices(model, rows, drawn), 3e-5);
    const shuffled = random
      .shuffled(rows)
      .map((row) => ({ ...row, left: random.shuffled(row.left), right: [...row.right, [99, 0]] }));
    expect(likelihood(model, shuffled, drawn)).toEqual(likelihood(model, rows, drawn));
  });
});
