import { mean, Random, standardDeviation, tabulate } from "@certeq/numeric/internal";
import { expect, test } from "vitest";
import { TMixture } from "../src/moves/t-mixture.ts";
import { fittedMixture } from "../src/warm-up/fit-mixture.ts";

const mixture = new TMixture([
  {
    share: 0.3,
    centre: [-1, 2],
    lower: [
      [0.5, 0],
      [0.4, 0.3],
    ],
  },
  {
    share: 0.7,
    centre: [1, 0],
    lower: [
      [1.5, 0],
      [-1, 1],
    ],
  },
]);
const STATISTICS = [([x]) => x, ([, y]) => y, ([x, y]) => Math.tanh(x * y), ([x, y]) => Number(x < 0 && y > 1.5)];

function expectMean(values, expected) {
  expect(Math.abs(mean(values) - expected)).toBeLessThan((4 * standardDeviation(values)) / Math.sqrt(values.length));
}

test("draws follow the density, by quadrature", () => {
  const random = new Random(1);
  const draws = tabulate(40_000, () => mixture.draw(random));
  const grid = tabulate(400 * 400, (k) => [0.1 * (k % 400) - 19.95, 0.1 * Math.floor(k / 400) - 19.95]);
  const densities = grid.map((point) => Math.exp(mixture.logDensity(point)));
  for (const statistic of STATISTICS)
    expectMean(draws.map(statistic), mean(grid.map((point, k) => densities[k] * statistic(point))) / mean(densities));
});

test("a draw near a point is reversible: any function of the two has the mean that it has with them swapped", () => {
  const random = new Random(2);
  const pairs = tabulate(60_000, () => mixture.draw(random)).map((from) => [from, mixture.drawNear(from, 0.7, random)]);
  const far = ([x, y]) => Math.log1p(x * x + y * y);
  for (const statistic of STATISTICS) {
    expectMean(
      pairs.map(([from, to]) => statistic(to) - statistic(from)),
      0,
    );
    expectMean(
      pairs.map(([from, to]) => statistic(to) * far(from) - statistic(from) * far(to)),
      0,
    );
  }
  expectMean(
    pairs.map(([from, to]) => far(to) - far(from)),
    0,
  );
});

test("a mixture that is fitted to weighted points follows their weights, along a curve", () => {
  const random = new Random(3);
  const points = tabulate(4000, () => [4 * random.uniform() - 2, 5 * random.uniform() - 0.5]);
  const weights = points.map(([x, y]) => Math.exp(-((y - x * x) ** 2) / (2 * 0.2 ** 2)));
  let parts = [];
  for (let round = 0; round < 10; round++) parts = fittedMixture({ points, weights }, parts, random);
  const fitted = new TMixture(parts);
  const isOnCurve = tabulate(4000, () => fitted.draw(random)).map(([x, y]) => Number(Math.abs(y - x * x) < 0.6));
  // One normal with these moments has 28% of its draws so near.
  expect(mean(isOnCurve)).toBeGreaterThan(0.6);
});
