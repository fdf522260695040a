import { expect, it } from "vitest";
import { chiSquareTail } from "../src/internal.ts";

// From scipy.stats.chi2.sf.
it.each([
  [0, 1, 1.0],
  [3.84, 1, 0.05004352124870519],
  [0.3, 2, 0.8607079764250578],
  [7.8, 3, 0.050331097859853326],
  [200, 4, 3.75727673578106e-42],
  [11, 5, 0.05137998348306955],
  [90, 7, 1.2372404171748514e-16],
])("gives the tail beyond %d for %d degrees of freedom", (x, degrees, tail) => {
  expect(chiSquareTail(x, degrees) / tail).toBeCloseTo(1, 10);
});
