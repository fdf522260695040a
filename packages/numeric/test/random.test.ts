import { expect, test } from "vitest";
import { linear, Random, tabulate } from "../src/internal.ts";

const COUNT = 40_000;

function expectMoments(draws, mean, variance) {
  const average = (f) => draws.reduce((sum, x) => sum + f(x), 0) / draws.length;
  expect(Math.abs(average((x) => x) - mean)).toBeLessThan(4 * Math.sqrt(variance / draws.length));
  expect(average((x) => (x - mean) ** 2) / variance).toBeCloseTo(1, 1);
}

test("a key fixes its stream, and neighbouring keys are unrelated from the first draw", () => {
  expect(new Random(7, "chain", 1).uint32()).toBe(new Random(7, "chain", 1).uint32());
  expectMoments(
    tabulate(COUNT, (k) => new Random(k).uniform() - new Random(k + 1).uniform()),
    0,
    1 / 6,
  );
  expectMoments(
    tabulate(COUNT, (k) => new Random(1, "chain", k).uniform()),
    0.5,
    1 / 12,
  );
});

test("normal, gamma and weighted variates have their moments", () => {
  const random = new Random(3);
  expectMoments(
    tabulate(COUNT, () => random.normal()),
    0,
    1,
  );
  for (const shape of [0.6, 1, 25])
    expectMoments(
      tabulate(COUNT, () => random.gamma(shape)),
      shape,
      shape,
    );
  expectMoments(
    tabulate(COUNT, () => random.weighted([1, 2, 1])),
    1,
    0.5,
  );
});

test("a random positive definite matrix times its inverse is the identity", () => {
  const random = new Random(4);
  const matrix = linear.gram(tabulate(5, () => tabulate(8, () => random.normal())));
  for (const [i, row] of linear.product(matrix, linear.inverse(matrix)).entries()) {
    for (const [j, entry] of row.entries()) expect(entry).toBeCloseTo(i === j ? 1 : 0, 10);
  }
  const x = [1, -2, 3, 0, 5];
  const solved = linear.solveCholesky(linear.cholesky(matrix), linear.apply(matrix, x));
  for (const [k, entry] of solved.entries()) expect(entry).toBeCloseTo(x[k], 10);
});
