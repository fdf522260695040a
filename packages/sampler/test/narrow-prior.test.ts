import { choicesFrom } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric/internal";
import { describe, expect, test } from "vitest";
import { fit } from "../src/internal.ts";
import { choices, model, rowOf, rows } from "./small-study.ts";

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
