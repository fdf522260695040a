import { mean, pearson, standardDeviation } from "@certeq/numeric/internal";
import { expect, test } from "vitest";
import { cleanPair, matchedNormal, modelOf, populationOf, priorOf, simulate } from "../src/internal.ts";
import { expectClose } from "./helpers.ts";
import { textbook } from "./textbook.ts";

const battery = (unit = 1) =>
  [0.3, 0.6].map((p) =>
    cleanPair({
      left: [[20 * unit, 1]],
      right: [
        [0, 1 - p],
        [50 * unit, p],
      ],
    }),
  );

test("the presets have their published priors", () => {
  const of = (preset) => priorOf(modelOf({ preset }), battery());
  expect(Object.values(of("standard").mean).map(({ normal }) => normal)).toEqual([
    [0.5, 1],
    [0, 1],
    [0, 1],
    [-2.5, 1],
  ]);
  expect(of("standard")).toMatchObject({ sd: { mu: { "half-normal": 0.5 } }, cor: { lkj: 2 } });
  expect(of("ght")).toMatchObject({
    mean: { mu: { normal: [0, 10] } },
    sd: { r: { "inverse-gamma": [0.001, 0.001] } },
    cor: "independent",
  });
  expect(of("bland")).toMatchObject({
    mean: { r: { normal: [Math.log(0.5), 10] }, lambda: { normal: [0, 10] } },
    sd: { phi: { "half-cauchy": 1 } },
    cor: { lkj: 4 },
  });
});

test("priors of parameters with units follow the prizes", () => {
  const [small, large] = [1, 1000].map((unit) => priorOf(modelOf({ utility: "cara", scale: "ce" }), battery(unit)));
  expectClose(
    large.mean.a.normal.map((value) => 1000 * value),
    small.mean.a.normal,
    1e-12,
  );
  expectClose(large.mean.mu.normal[0] - small.mean.mu.normal[0], Math.log(1000), 1e-12);
});

test("overrides replace single entries, and mistakes in them are named", () => {
  expect(priorOf(modelOf(), battery(), { sd: { r: { "half-cauchy": 2 } } }).sd).toMatchObject({
    r: { "half-cauchy": 2 },
    eta: { "half-normal": 0.5 },
  });
  expect(() => priorOf(modelOf(), battery(), { mean: { rho: { normal: [0, 1] } } }, "p.yaml")).toThrow(
    /p.yaml, mean: "rho"/,
  );
  expect(() => priorOf(modelOf(), battery(), { mean: { r: { normal: [0, -1] } } })).toThrow(/mean.r.normal/);
  expect(() => populationOf(modelOf(), battery(), { cor: { "r,eta": 0.9, "r,phi": 0.9, "eta,phi": -0.9 } })).toThrow(
    /together/,
  );
});

test("simulated subjects follow their population, and their choices the model", () => {
  const model = modelOf({ preset: "bland" });
  const population = populationOf(model, battery(), { cor: { "eta, r": 0.6 } });
  const { choices, truth } = simulate({ model, population, battery: battery(), subjects: 8000 });
  const [r, eta] = ["r", "eta"].map((name) => truth.map((subject) => Math.log(subject[name])));
  expectClose([mean(r), standardDeviation(r), pearson(r, eta)], [-0.875, 0.555, 0.6], 0.025);
  const expected = truth.flatMap((subject) => {
    const { chance, index } = textbook(model, subject);
    return battery().map((pair) => chance(index(pair)));
  });
  const surprise = expected.map((p, row) => (choices.answer[row] - p) * (p - 0.5));
  expect(Math.abs(mean(surprise))).toBeLessThan((4 * standardDeviation(surprise)) / Math.sqrt(surprise.length));
});

test("subjects of likelihood 0 are drawn again and counted", () => {
  const { truth, redrawn } = simulate({ model: modelOf({ scale: "none" }), battery: battery(), subjects: 300 });
  expect(redrawn).toBeGreaterThan(0);
  expect(Math.max(...truth.map(({ r }) => r))).toBeLessThan(1);
});

test("the matched normal of a mixture adds the spread between groups", () => {
  const groups = [
    { weight: 1, mean: [0], covariance: [[1]] },
    { weight: 3, mean: [4], covariance: [[2]] },
  ];
  expect(matchedNormal({ groups })).toEqual({ mean: [3], covariance: [[4.75]] });
});
