import { expect, it } from "vitest";
import { fTail } from "../src/internal.ts";

// From scipy.stats.f.sf.
it.each([
  [0, 2, 5, 1],
  [4.0, 1, 1, 0.2951672353008665],
  [0.01, 1, 48, 0.9207608296789531],
  [3.2, 2, 18, 0.06470593376987126],
  [0.7, 3, 7, 0.5812496789055871],
  [60, 4, 45, 1.8329803902030224e-17],
  [10000.0, 1, 30, 1.984611796727031e-39],
  [2.5, 5, 2, 0.3099905686048905],
])("gives the tail beyond %d for %d and %d degrees of freedom", (x, numerator, denominator, tail) => {
  expect(fTail(x, numerator, denominator) / tail).toBeCloseTo(1, 10);
});
