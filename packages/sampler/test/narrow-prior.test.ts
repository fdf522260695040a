import { choicesFrom } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric/internal";
import { describe, expect, test } from "vitest";
import { fit } from "../src/internal.ts";
import { choices, model, plain, rowOf, rows, study } from "./small-study.ts";

const alone = choicesFrom(rows.filter(({ sid }) => sid === rows[0].sid));
const NARROW = 0.0002;
const onSd = { prior: { sd: { r: { "log-normal": [Math.log(0.7), NARROW] } } } };
const onMean = { prior: { mean: { phi: { normal: [0.4, NARROW] } } } };
const onEffect = {
  prior: { effect: { r: { normal: [0.3, NARROW] } } },
  covariates: { treated: tabulate(12, (s) => s % 2) },
};

// So few answers say next to nothing beside such a prior, so it is the posterior too.
describe.each([
  ["sd[r]", alone, onSd, 0.7, 0.7 * NARROW],
  ["sd[r]", choices, onSd, 0.7, 0.7 * NARROW],
  ["mean[phi]", choices, onMean, 0.4, NARROW],
  ["mean[phi]", choices, { ...onMean, shared: ["phi"] }, 0.4, NARROW],
  ["effect[r,treated]", choices, onEffect, 0.3, NARROW],
])(
  "a prior that all but fixes %s, far from where chains usually start (case %#)",
  (variable, data, settings, mean, sd) => {
    test.each([1, 2, 3])("is reached with seed %i", async (seed) => {
      const result = await fit(data, { model, ...settings, seed, ess: 400, maxDraws: 4000 });
      const row = rowOf(result, variable);
      expect(result.converged).toBe(true);
      expect(Math.abs(row.mean - mean)).toBeLessThan(0.5 * sd);
      expect(row.sd / sd).toBeCloseTo(1, 0.5);
    });
  },
);

describe.each([
  ["mean[r]", { mean: { r: { normal: [2, 0.2] } } }, 0.3],
  ["mean[mu]", { mean: { mu: { normal: [6, 0.5] } } }, -2.8],
  ["sd[r]", { sd: { r: { "log-normal": [Math.log(5), 0.3] } } }, 0.2],
])("a large study outweighs a prior on %s that lies many of its sds away", (variable, prior, truth) => {
  test("and converges after an ordinary warm-up", async () => {
    const result = await fit(study({ model }, plain, 400).choices, { model, prior, ess: 100, maxDraws: 2000 });
    expect(result.converged).toBe(true);
    expect(result.sampling.warmup).toBeLessThan(100);
    expect(Math.abs(rowOf(result, variable).mean - truth)).toBeLessThan(0.15);
  });
});
