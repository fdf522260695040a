import { dominantSide, InputError } from "@certeq/model/internal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { design, modelOf } from "../src/index.ts";
import { bland, somePairs } from "./helpers.ts";

const quick = { model: bland, goal: "d", estimator: "bayes", starts: 1, draws: 4, rounds: 2, scan: 64 };

const chance = (lottery, prize) => lottery.find(([x]) => x === prize)?.[1] ?? 0;
const prizesIn = (...lotteries) => [...new Set(lotteries.flat().map(([prize]) => prize))].sort((a, b) => a - b);
const gap = (a, b) => Math.max(...prizesIn(a, b).map((prize) => Math.abs(chance(a, prize) - chance(b, prize))));
const distanceOf = (a, b) =>
  Math.min(Math.max(gap(a.left, b.left), gap(a.right, b.right)), Math.max(gap(a.left, b.right), gap(a.right, b.left)));
const inside = ({ left, right }) =>
  prizesIn(left, right).every((prize) => chance(left, prize) > 0 && chance(right, prize) > 0);

const rules = {
  pairs: fc.integer({ min: 16, max: 24 }),
  interior: fc.constantFrom(0, 0.3, 0.75),
  distance: fc.constantFrom(0, 0.05, 0.15),
  keep: fc.integer({ min: 0, max: 3 }).map((count) => somePairs(count)),
  method: fc.constantFrom("sweep", "drop"),
  seed: fc.nat(),
};

function expectRules(battery, { pairs, interior, distance, keep }) {
  expect(battery).toHaveLength(pairs);
  expect(battery.slice(0, keep.length)).toEqual(keep);
  expect(battery.filter(inside).length).toBeGreaterThanOrEqual(interior * pairs);
  const distances = battery.flatMap((pair, k) =>
    k < keep.length ? [] : battery.slice(0, k).map((other) => distanceOf(pair, other)),
  );
  expect(Math.min(...distances)).toBeGreaterThan(Math.max(distance - 1e-9, 1e-9));
}

describe("no design breaks its constraints", () => {
  it("on a grid", async () => {
    const spaces = fc.record({
      ...rules,
      prizes: fc.constantFrom(
        [[5, 15, 30]],
        [
          [30, 0, 15],
          [1, 2, 40],
        ],
        [[5, 15, 30, 60]],
        [
          [5, 15, 30],
          [2, 5, 15, 30, 31],
        ],
      ),
      step: fc.constantFrom(0.01, 0.05, 0.0625),
      slopes: fc.constantFrom([5, 85], [0, 90], [20, 50], [60, 80]),
    });
    const obeys = async (space) => {
      const { battery } = await design({ ...quick, ...space });
      expectRules(battery, space);
      for (const pair of battery.slice(space.keep.length)) {
        const prizes = prizesIn(pair.left, pair.right);
        expect(space.prizes.some((set) => prizes.every((prize) => set.includes(prize)))).toBe(true);
        expect(dominantSide(pair)).toBeUndefined();
        for (const lottery of [pair.left, pair.right]) {
          const counts = lottery.map(([, p]) => p / space.step);
          expect(counts.every((count) => count > 0.5 && Math.abs(count - Math.round(count)) < 1e-9)).toBe(true);
          expect(lottery.reduce((total, [, p]) => total + p, 0)).toBeCloseTo(1, 12);
        }
        if (prizes.length > 3) continue;
        const [run, , rise] = prizes.map((prize) => chance(pair.right, prize) - chance(pair.left, prize));
        const degrees = (Math.atan2(rise, run) * 180) / Math.PI;
        expect(degrees > space.slopes[0] - 1e-6 && degrees < space.slopes[1] + 1e-6).toBe(true);
      }
    };
    await fc.assert(fc.asyncProperty(spaces, obeys), { seed: 1, numRuns: 16 });
  });

  it("from a list, which may hold a pair twice and either way round", async () => {
    const listed = [...somePairs(200), ...somePairs(200, [1, 2, 3])];
    const candidates = [...listed, ...listed.map((pair) => ({ ...pair, left: pair.right, right: pair.left }))];
    const obeys = async (space) => {
      const { battery } = await design({ ...quick, ...space, candidates });
      expectRules(battery, space);
      for (const pair of battery) expect(listed.some((own) => distanceOf(own, pair) === 0)).toBe(true);
    };
    await fc.assert(fc.asyncProperty(fc.record(rules), obeys), { seed: 1, numRuns: 6 });
  });

  it("when it must take every pair of a small grid", async () => {
    // Four cuts in order among 0..4, with a rise and a run: C(6, 4) = 15 pairs.
    const space = { pairs: 15, prizes: [5, 15, 30], step: 0.25, interior: 0, distance: 0, keep: [] };
    expectRules((await design({ ...quick, ...space })).battery, space);
    await expect(design({ ...quick, ...space, pairs: 16 })).rejects.toThrow("room for only 15 of 16");
  });
});

it.each([
  ["fewer pairs than parameters", { pairs: 3 }, "has 4 parameters"],
  [
    "a goal that no free parameter moves",
    { goal: "ce", model: modelOf({ weighting: "none", fixed: { r: 0.5 } }) },
    "does not depend",
  ],
  ["two prizes", { prizes: [0, 30] }, "3 to 8 prizes"],
  ["a prize twice", { prizes: [0, 30, 30] }, "one prize twice"],
  ["a negative prize without the loss model", { prizes: [-5, 0, 30] }, '`preset: "cpt"`'],
  ["a step that does not divide 1", { step: 0.03 }, "does not divide 1"],
  ["slopes the wrong way round", { slopes: [60, 30] }, "above the greatest"],
  ["slopes that the grid lacks", { slopes: [46, 47], step: 0.25 }, "No pair on this grid"],
  ["too great a distance", { distance: 0.9 }, "room for only"],
  ["interior pairs on too coarse a grid", { step: 0.25, interior: 1 }, "No interior pair"],
  ["more kept pairs than places", { keep: somePairs(10) }, "leaves no room"],
  ["both prizes and candidates", { candidates: somePairs(20) }, "either prizes"],
  ["too few candidates", { prizes: undefined, candidates: somePairs(5) }, "hold only 5"],
  ["an unknown parameter", { goal: { kind: "parameters", names: ["psi"] } }, "Choose from r, eta, phi, lambda"],
  [
    "weighting under expected utility",
    { goal: "weighting", model: modelOf({ weighting: "none" }) },
    "no free parameter",
  ],
  [
    "parameters that three prizes cannot tell apart",
    { goal: "mse", estimator: "ml", model: modelOf({ utility: "expo-power" }) },
    "do not tell",
  ],
  [
    "another model's population",
    { population: { groups: [{ weight: 1, mean: [0], covariance: [[1]] }] } },
    "4 parameters",
  ],
])("refuses %s", async (_, settings, message) => {
  const failure = await design({ ...quick, pairs: 10, prizes: [5, 15, 30], ...settings }).catch((error) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(failure.message).toContain(message);
});
