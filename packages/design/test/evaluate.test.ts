import { InputError, offerPair, populationOf } from "@certeq/model/internal";
import { sum, tabulate } from "@certeq/numeric/internal";
import { inlineExecutor } from "@certeq/task/internal";
import { describe, expect, it } from "vitest";
import { evaluate, modelOf, typicalPairs } from "../src/index.ts";
import { bland, MODELS, somePairs } from "./helpers.ts";

const expectWithinError = (row, name, exact) =>
  expect(Math.abs(row[name] - exact), name).toBeLessThan(4 * row[`${name}_mcse`]);
const rowsOf = (rows, battery) => rows.filter((row) => row.battery === battery).map(({ battery: _, ...rest }) => rest);

describe("one pair asked 60 times, with only lambda unknown", () => {
  // The index is lambda / 10, so the estimate is ten times the logit of the share of left choices.
  const model = modelOf({ preset: "bland", weighting: "none", fixed: { r: 1 } });
  const pair = {
    left: [[1, 1]],
    right: [
      [0, 0.6],
      [2, 0.4],
    ],
  };
  const [count, lambda] = [60, 12];
  const p = 1 / (1 + Math.exp(-lambda / 10));
  const chances = [(1 - p) ** count];
  for (let k = 1; k <= count; k++) chances.push((chances[k - 1] * (count - k + 1) * p) / (k * (1 - p)));
  const expectation = (value) => sum(tabulate(count - 31, (k) => chances[31 + k] * value((31 + k) / count)));
  const settings = {
    model,
    population: populationOf(model, [pair], { mean: { lambda: Math.log(lambda) }, sd: { lambda: 0 } }),
    batteries: [{ name: "one", pairs: tabulate(count, () => pair) }],
    replications: 8000,
  };

  it("gives the binomial law's bias, RMSE, coverage and predictive density", async () => {
    const { errors, predictions, tests } = await evaluate(settings);
    const estimate = (share) => 10 * Math.log(share / (1 - share));
    expectWithinError(
      errors[0],
      "bias",
      expectation((share) => estimate(share) - lambda),
    );
    expectWithinError(errors[0], "rmse", Math.sqrt(expectation((share) => (estimate(share) - lambda) ** 2)));
    const logError = (share) => 10 / Math.sqrt(count * share * (1 - share)) / estimate(share);
    expectWithinError(
      errors[0],
      "coverage",
      expectation((share) => Number(Math.abs(Math.log(estimate(share) / lambda)) < 1.96 * logError(share))),
    );
    expectWithinError(errors[0], "asymptotic_error", (0.67449 * 10) / Math.sqrt(count * p * (1 - p)));
    const density = (share) => p * Math.log(share) + (1 - p) * Math.log(1 - share);
    expectWithinError(predictions[0], "mean", expectation(density));
    expect(predictions[0].mean + predictions[1].mean).toBeCloseTo(density(p), 9);
    expect(tests).toEqual([]);
  });

  it("counts the subjects who end on a boundary", async () => {
    const { outcomes } = await evaluate({ ...settings, batteries: [{ name: "three", pairs: [pair, pair, pair] }] });
    // Only two left choices of three give a positive, finite estimate.
    expectWithinError(outcomes[0], "converged", 3 * p * p * (1 - p));
    expect(outcomes[0].converged + outcomes[0].boundary + outcomes[0].unidentified).toBeCloseTo(1, 12);
  });
});

it("reaches the asymptotic errors, coverage and size on a long battery", async () => {
  const pairs = tabulate(8, () => somePairs(250)).flat();
  const population = populationOf(bland, pairs, {
    sd: { r: 0.1, eta: 0.05, phi: 0.05, lambda: 0.1 },
    mean: { r: -0.4, eta: 0, phi: 0 },
  });
  const offers = [0.1, 0.4].map((lossProb) => offerPair({ endowment: 20, loss: 15, lossProb, premium: 2 }));
  const { errors, tests, power } = await evaluate({
    model: bland,
    population,
    offers,
    batteries: [{ name: "long", pairs }],
    replications: 1500,
  });
  expect(errors.map(({ quantity }) => quantity)).toEqual(["r", "eta", "phi", "lambda", "ce", "surplus"]);
  for (const row of errors) {
    expect(Math.abs(row.median_abs_error - row.asymptotic_error)).toBeLessThan(
      4 * Math.hypot(row.median_abs_error_mcse, row.asymptotic_error_mcse),
    );
    expectWithinError(row, "coverage", 0.95);
  }
  for (const row of tests) {
    expectWithinError(row, "size", 0.05);
    expectWithinError(row, "adjusted_power", row.power);
    expect(row.power).toBeGreaterThan(0.2);
  }
  const curve = power.filter(({ parameter }) => parameter === "phi").map(({ lr }) => lr);
  expect(Math.min(curve[1], curve[9])).toBeGreaterThan(curve[5] + 0.2);
});

describe("an evaluation", () => {
  const [a, b] = [somePairs(40), somePairs(60, undefined, 40)];
  const settings = { model: bland, batteries: [{ name: "a", pairs: a }], replications: 700 };

  it("puts the same subjects and luck to every battery, whatever stands beside it", async () => {
    const batteries = [
      { name: "b", pairs: b },
      { name: "a", pairs: a },
      { name: "again", pairs: a },
    ];
    const [alone, among] = [await evaluate(settings), await evaluate({ ...settings, batteries })];
    expect(rowsOf(among.errors, "again")).toEqual(rowsOf(among.errors, "a"));
    expect(rowsOf(among.errors, "a")).toEqual(rowsOf(alone.errors, "a"));
    expect((await evaluate({ ...settings, seed: 2 })).errors).not.toEqual(alone.errors);
  });

  it("does not depend on which tasks a thread ran before", async () => {
    const distracted = {
      capacity: 1,
      async run(task, input) {
        task.run({ ...input, battery: b, count: 3 });
        return inlineExecutor.run(task, structuredClone(input));
      },
    };
    expect(await evaluate(settings, { executor: distracted })).toEqual(await evaluate(settings));
  });

  it("gives nearly the same median errors in single and double precision", async () => {
    const [single, double] = [await evaluate(settings), await evaluate({ ...settings, precision: "double" })];
    for (const [k, row] of single.errors.entries())
      expect(Math.abs(row.median_abs_error - double.errors[k].median_abs_error)).toBeLessThan(
        row.median_abs_error_mcse / 2,
      );
  });

  it("is biased toward a prior that the estimator wrongly assumes", async () => {
    const assumed = populationOf(bland, a, { mean: { phi: 0.5 }, sd: { phi: 0.01 } });
    const { errors } = await evaluate({ ...settings, estimator: "bayes", assumed });
    // The estimate stays at e^0.5, and the truth is lognormal.
    expectWithinError(errors[2], "bias", Math.exp(0.5) - Math.exp(-0.145 + 0.376 ** 2 / 2));
  });

  it("finds higher peaks with more starts, so the likelihood ratio rejects more", async () => {
    const [one, many] = [await evaluate(settings), await evaluate({ ...settings, starts: 6 })];
    expect(many.tests[0].power).toBeGreaterThan(one.tests[0].power);
  });

  it.each(MODELS)(
    "has smaller errors for the posterior mode than for maximum likelihood under $name",
    async ({ model, prizes }) => {
      const own = {
        model,
        replications: 400,
        batteries: [{ name: "a", pairs: typicalPairs({ pairs: 1, prizes }).filter((_, k) => k % 6 === 0) }],
      };
      const [ml, bayes] = [await evaluate(own), await evaluate({ ...own, estimator: "bayes" })];
      for (const [k, row] of bayes.errors.entries())
        expect(row.median_abs_error, row.quantity).toBeLessThan(ml.errors[k].median_abs_error);
      expect([ml, bayes].flatMap(({ errors }) => errors.flatMap(Object.values)).filter(Number.isNaN)).toEqual([]);
    },
  );

  it.each([
    ["too short a battery", { batteries: [{ name: "short", pairs: a.slice(0, 3) }] }, "short has 3 pairs"],
    ["one battery twice", { batteries: [...settings.batteries, ...settings.batteries] }, "given twice"],
    ["a faulty pair", { batteries: [{ name: "x", pairs: [{ left: [[1, 0.5]], right: [[2, 1]] }] }] }, "x, pair 1"],
    ["a sure lottery", { lottery: [[5, 1]] }, "two prizes"],
  ])("refuses %s", async (_, faulty, message) => {
    const failure = await evaluate({ ...settings, ...faulty }).catch((error) => error);
    expect(failure).toBeInstanceOf(InputError);
    expect(failure.message).toContain(message);
  });
});

describe("the default target", () => {
  const short = { name: "short", pairs: somePairs(12, [0, 10, 30]) };
  const long = { name: "long", pairs: somePairs(48, [5, 20, 80]) };
  const run = (batteries, more) =>
    evaluate({ model: bland, batteries, replications: 300, estimator: "bayes", ...more });

  it("leaves every figure the same in any order of the batteries", async () => {
    const [one, other] = await Promise.all([run([short, long]), run([long, short])]);
    for (const table of ["errors", "predictions", "outcomes"])
      for (const name of ["short", "long"]) expect(rowsOf(one[table], name)).toEqual(rowsOf(other[table], name));
  });

  it("counts a short battery as much as a long one", async () => {
    const means = async (target) => (await run([short, long], { target })).predictions.map(({ mean }) => mean);
    const [both, onShort, onLong] = await Promise.all([undefined, short.pairs, long.pairs].map(means));
    expect(both).toEqual(onShort.map((value, row) => expect.closeTo((value + onLong[row]) / 2, 10)));
  });
});
