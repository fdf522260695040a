import { describe, expect, it } from "vitest";
import { LeaveOneOut } from "../src/comparison/leave-one-out.ts";
import pinned from "./arviz/pinned.json" with { type: "json" };
import { logLikelihoods } from "./arviz/series.ts";

const predict = (values: Float32Array) => new LeaveOneOut(values.length).predict(values);

describe("leaving one choice out", () => {
  it.each(pinned.leaveOneOut.map((expected, at) => ({ ...expected, at })))(
    "matches ArviZ at k = $paretoK",
    ({ at, ...expected }) => {
      const prediction = predict(logLikelihoods[at]);
      for (const [name, value] of Object.entries(expected)) {
        expect(Math.abs(prediction[name] - value), name).toBeLessThan(1e-5 * Math.max(1, Math.abs(value)));
      }
    },
  );

  it("gives the exact answer for a coin: heads after a Beta(3, 2) posterior has the left-out chance 1/2", () => {
    const cdf = (p: number) => 4 * p ** 3 - 3 * p ** 4;
    const grid = Array.from({ length: 20_000 }, (_, at) => (at + 0.5) / 20_000);
    let at = 0;
    const draws = Float32Array.from({ length: 4000 }, (_, draw) => {
      while (cdf(grid[at]) < (draw + 0.5) / 4000) at++;
      return Math.log(grid[at]);
    });
    expect(Math.exp(predict(draws).elpd)).toBeCloseTo(1 / 2, 2);
    expect(Math.exp(predict(draws).lppd)).toBeCloseTo(3 / 5, 3);
  });

  it("needs no smoothing when every draw agrees", () => {
    expect(predict(new Float32Array(400).fill(-0.5))).toEqual({
      elpd: -0.5,
      lppd: -0.5,
      variance: 0,
      paretoK: Number.NaN,
    });
  });

  it("stays finite, and flags the choice, when a few draws find it all but impossible", () => {
    for (const worst of [-50, -5000]) {
      const { elpd, paretoK } = predict(Float32Array.from({ length: 1000 }, (_, draw) => worst / (draw + 1)));
      expect(elpd).toBeGreaterThanOrEqual(worst);
      expect(elpd).toBeLessThan(0);
      expect(paretoK).toBeGreaterThan(0.7);
    }
  });
});
