import { populationOf, taskQuestion } from "@certeq/model/internal";
import { sum, tabulate } from "@certeq/numeric/internal";
import { expect, it } from "vitest";
import { design, evaluate, modelOf } from "../src/index.ts";

const model = modelOf({ weighting: "none", fixed: { r: 0 } });
const options = [0, 1, 2].map((prize) => [[prize, 1]]);
const lottery = [0, 10].map((prize) => [prize, 0.5]);

it("predicts as well as entropy allows, and ignores the noise that a battery has no answer for", async () => {
  const [mu, xi, count] = [0.5 / Math.LN2, 0.2, 40];
  const batteries = [
    { name: "menus", pairs: tabulate(count, () => ({ options })) },
    { name: "values", pairs: tabulate(count, () => ({ lottery })) },
  ];
  const everyone = { mean: { mu: Math.log(mu), xi: Math.log(xi) }, sd: { mu: 0, xi: 0 } };
  const population = populationOf(model, [{ options }, { lottery }], everyone);
  const { predictions, outcomes, errors } = await evaluate({ model, batteries, population, replications: 2000 });

  const ofMenu = sum([1, 2, 4].map((weight) => (weight / 7) * Math.log(weight / 7)));
  const ofValue = -0.5 * (1 + Math.log(2 * Math.PI * (10 * xi) ** 2));
  const own = predictions.filter(({ battery }) => battery === "values");
  expect(sum(own.map(({ mean }) => mean))).toBeCloseTo((ofMenu + ofValue) / 2, 3);
  expect(outcomes.map(({ converged }) => converged > 0.99)).toEqual([true, true]);
  // The square of the estimate is xi^2 times a chi-square over its degrees of freedom.
  const row = errors.find(({ battery, quantity }) => battery === "values" && quantity === "xi");
  expect(Math.abs(row.rmse - xi / Math.sqrt(2 * count))).toBeLessThan(4 * row.rmse_mcse);
});

it("takes the posterior mode for a task's one answer, unless told otherwise", async () => {
  const batteries = [{ name: "list", pairs: [taskQuestion("holt-laury")] }];
  expect((await evaluate({ batteries, replications: 100 })).estimator).toBe("bayes");
  await expect(evaluate({ batteries, estimator: "ml" })).rejects.toThrow("1 question, which cannot tell 4 parameters");
});

it("searches only among pairs", async () => {
  await expect(design({ goal: "d", pairs: 5, candidates: [{ options }] })).rejects.toThrow(
    "only pairs of lotteries, and not a menu",
  );
});
