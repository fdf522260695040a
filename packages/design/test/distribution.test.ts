import { mean, normalCdf, quantiles, Random, sortedCopy, standardDeviation, tabulate } from "@certeq/numeric/internal";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Distribution } from "../src/evaluation/distribution.ts";

function merged(...parts) {
  const whole = new Distribution();
  for (const values of parts) {
    const part = new Distribution();
    part.add(values);
    whole.merge(part.packed());
  }
  return whole;
}

it("gives the quantiles and means of merged parts, at any size of value", () => {
  const agrees = (seed, power, shift) => {
    const random = new Random(seed);
    const unit = 10 ** power;
    const values = tabulate(10_000, () => unit * (shift + random.normal()));
    const whole = merged(values.slice(0, 3000), values.slice(3000));
    const expectClose = ([found], exact) => expect(Math.abs(found - exact) / unit).toBeLessThan(0.006);
    expectClose(whole.quantile(0.5), quantiles(values, [0.5])[0]);
    expectClose(whole.absolute().quantile(0.5), quantiles(values.map(Math.abs), [0.5])[0]);
    expectClose(whole.trimmedMean(0.05), mean(sortedCopy(values).subarray(500, 9500)));
    expectClose(whole.mean(), mean(values));
    expect(whole.shareAbove(0)).toBeCloseTo(normalCdf(shift), 1);
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: -9, max: 9 }), fc.constantFrom(-1, 0, 0.5), agrees), {
    seed: 1,
    numRuns: 12,
  });
});

it("gives Monte Carlo errors that match the spread over repeated samples", () => {
  const random = new Random(1);
  const samples = tabulate(200, () => merged(tabulate(400, () => 1 + random.normal())));
  for (const statistic of [
    (d) => d.mean(),
    (d) => d.rootMeanSquare(),
    (d) => d.absolute().quantile(0.5),
    (d) => d.trimmedMean(0.05),
  ]) {
    const estimates = samples.map(statistic);
    const ratio = mean(estimates.map(([, mcse]) => mcse)) / standardDeviation(estimates.map(([value]) => value));
    expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
  }
});

it("counts a NaN as an infinite error", () => {
  const whole = merged([1, 1, Number.NaN, Number.NaN, Infinity]);
  expect(whole.quantile(0.5)[0]).toBeGreaterThan(1e38);
  expect(whole.mean()[0]).toBe(Infinity);
});
