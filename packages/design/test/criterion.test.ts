import {
  certaintyEquivalents,
  fisherInformation,
  logProbabilitiesOfLeft,
  offerPair,
  populationOf,
} from "@certeq/model/internal";
import { linear, mean, normalQuantile, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { defineGoal, design, ex, modelOf, scoreBatteries } from "../src/index.ts";
import { bland, somePairs } from "./helpers.ts";

describe("a goal's criterion", () => {
  const pairs = somePairs(30);
  const natural = [0.6, 0.8, 1.2, 11];
  const at = ([r, eta, phi, lambda]) => ({ r, eta, phi, lambda });
  // The expected loss does not depend on the scale, so this works on the natural one.
  const covariance = linear.inverse(fisherInformation(bland, pairs, at(natural)));
  const scoreOf = (goal, settings = {}) =>
    scoreBatteries({
      model: bland,
      batteries: [{ name: "a", pairs }],
      goals: [goal],
      draws: [natural.map(Math.log)],
      average: "mean",
      ...settings,
    })[0];

  /** tr(A V), with A half the Hessian of the loss by finite differences. */
  function expectedLoss(loss) {
    const h = 1e-4;
    const moved = (i, j, a, b) => loss(at(natural.map((x, k) => x + h * (a * Number(k === i) + b * Number(k === j)))));
    const half = (i, j) =>
      (moved(i, j, 1, 1) - moved(i, j, 1, -1) - moved(i, j, -1, 1) + moved(i, j, -1, -1)) / (8 * h * h);
    return sum(covariance.flatMap((row, i) => row.map((entry, j) => entry * half(i, j))));
  }
  const squaredError = (values) => (guess) =>
    sum(linear.minus(values(guess), values(at(natural))).map((gap) => gap ** 2));

  const target = somePairs(10, [0, 8, 50]);
  const divergence = (guess) => {
    const [p, q] = [at(natural), guess].map((subject) => logProbabilitiesOfLeft(bland, target, subject).map(Math.exp));
    return mean(p.map((own, k) => own * Math.log(own / q[k]) + (1 - own) * Math.log((1 - own) / (1 - q[k]))));
  };
  const offers = [0.1, 0.1, 0.3].map((lossProb) => offerPair({ endowment: 20, loss: 15, lossProb, premium: 2 }));
  const surpluses = (subject) =>
    offers.map(({ left, right, endowment }) => {
      const [insured, bare] = certaintyEquivalents(bland, [left, right], subject, endowment);
      return (insured - bare) / Math.sqrt(offers.length);
    });
  const evenChance = [
    [5, 0.5],
    [30, 0.5],
  ];

  it.each([
    ["ce", "ce", squaredError((subject) => certaintyEquivalents(bland, [evenChance], subject))],
    ["mse", "mse", squaredError(Object.values)],
    ["weighting", "weighting", squaredError(({ eta, phi }) => [eta, phi])],
    ["parameters", { kind: "parameters", names: ["r", "lambda"] }, squaredError(({ r, lambda }) => [r, lambda])],
    ["elpd", { kind: "elpd", target }, divergence],
    ["welfare", { kind: "welfare", offers }, squaredError(surpluses)],
    [
      "a user's function",
      defineGoal("ratio", ({ eta, phi }) => ex.div(eta, phi)),
      squaredError(({ eta, phi }) => [eta / phi]),
    ],
  ])("is tr(A I^-1) for %s", (_, goal, loss) => {
    expect(scoreOf(goal).value / expectedLoss(loss)).toBeCloseTo(1, 4);
  });

  it("is by default the root of the loss", () => {
    expect(scoreOf("mse", { average: undefined }).value ** 2).toBeCloseTo(scoreOf("mse").value, 8);
  });

  const working = fisherInformation(bland, pairs, at(natural)).map((row, i) =>
    row.map((entry, j) => entry * natural[i] * natural[j]),
  );
  const minusLogDeterminant = (matrix) => -2 * sum(linear.cholesky(matrix).map((row, k) => Math.log(row[k])));

  it("is -log det I on the working scale for d", () => {
    expect(scoreOf("d").value).toBeCloseTo(minusLogDeterminant(working), 4);
  });

  it("adds the prior's precision for Bayesian estimation", () => {
    const precision = linear.inverse(populationOf(bland, pairs).groups[0].covariance);
    expect(scoreOf("d", { estimator: "bayes" }).value).toBeCloseTo(
      minusLogDeterminant(linear.sum(working, precision)),
      3,
    );
  });

  it("penalises a singular draw, and counts it", () => {
    const settings = {
      model: modelOf({ preset: "bland-rho" }),
      draws: [
        [-0.5, 0, 0, 2.5],
        [-0.5, 0, -0.5, 2.5],
      ],
      average: "root",
    };
    const { value, singular, regular } = scoreOf({ kind: "parameters", names: ["rho"] }, settings);
    expect(singular).toBe(0.5);
    expect(value).toBeGreaterThan(100 * regular);
    // At phi = 1 rho has no effect, which does no harm to r.
    expect(scoreOf({ kind: "parameters", names: ["r"] }, settings).singular).toBe(0);
  });
});

describe("Bland's example of two pairs", () => {
  const model = modelOf({ preset: "bland", weighting: "none", fixed: { lambda: 30 } });
  const pairAt = (angle) => {
    const [worst, best] = [0.4 * Math.cos(angle), 0.4 * Math.sin(angle)];
    return {
      left: [[0.5, 1]],
      right: [
        [0, worst],
        [0.5, 1 - worst - best],
        [1, best],
      ],
    };
  };

  it.each([
    [200, [66, 125]],
    [20_000, [48, 121]],
  ])("has its best angles under the plain mean over %i quantile points at %j hundredths", (points, best) => {
    const nearby = tabulate(25, (k) => [best[0] + (k % 5) - 2, best[1] + Math.floor(k / 5) - 2]);
    const afar = tabulate(7, (i) => tabulate(i + 1, (j) => [20 + 20 * j, 20 + 20 * i])).flat();
    const criteria = scoreBatteries({
      model,
      batteries: [...nearby, ...afar].map((angles) => ({
        name: angles.join(),
        pairs: angles.map((angle) => pairAt(angle / 100)),
      })),
      goals: ["mse"],
      average: "mean",
      draws: tabulate(points, (k) => [-0.87 + 0.55 * normalQuantile((k + 0.5) / points)]),
    });
    expect(criteria.reduce((a, b) => (b.value < a.value ? b : a)).battery).toBe(best.join());
  });

  it("is solved by the search close to the paper's angles", async () => {
    const candidates = tabulate(78, (k) => pairAt((k + 1) / 50));
    const population = populationOf(model, candidates, { mean: { r: -0.87 }, sd: { r: 0.55 } });
    const { battery } = await design({
      model,
      population,
      goal: "mse",
      average: "mean",
      pairs: 2,
      candidates,
      draws: 4000,
      starts: 1,
    });
    const [flat, steep] = battery.map(({ right }) => Math.atan2(right.at(-1)[1], right[0][1]));
    expect(Math.abs(flat - 0.464)).toBeLessThan(0.1);
    expect(Math.abs(steep - 1.22)).toBeLessThan(0.03);
  });
});
