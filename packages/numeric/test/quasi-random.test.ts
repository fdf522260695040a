import { expect, it } from "vitest";
import { mean, QuasiRandom, tabulate } from "../src/internal.ts";

const pointsOf = (seed: number, count: number) => {
  const stream = new QuasiRandom(seed);
  return tabulate(count, () => [stream.nextPoint().uniform(), stream.uniform(), stream.normal()]);
};

it("puts one point in each cell of a grid on its bases", () => {
  expect(new Set(pointsOf(1, 72).map(([x, y]) => `${Math.floor(8 * x)} ${Math.floor(9 * y)}`)).size).toBe(72);
});

it("has a fraction of the noise of independent draws, and no bias over seeds", () => {
  // The mean of x z^2 is 1/2, and 500 independent draws would miss it by 0.039.
  const errors = tabulate(40, (seed) => mean(pointsOf(seed, 500).map(([x, , z]) => x * z * z)) - 0.5);
  expect(Math.sqrt(mean(errors.map((error) => error ** 2)))).toBeLessThan(0.013);
  expect(Math.abs(mean(errors))).toBeLessThan(0.005);
});
