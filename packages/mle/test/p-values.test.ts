import { choiceRows, choicesFrom, modelOf, populationOf, simulate } from "@certeq/model/internal";
import { mean, Random, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { sequentialPValue } from "../src/bootstrap.ts";
import { estimateRow, mle } from "../src/index.ts";
import { battery } from "./studies.ts";

const underNull = (pairs, subjects, preset = "standard") =>
  simulate({ battery: battery(pairs), subjects, model: modelOf({ preset, weighting: "none" }) }).choices;
const shareUpTo = (level, values) => mean(values.map((p) => Number(p <= level)));
const expectShare = (level, values) =>
  expect(Math.abs(shareUpTo(level, values) - level)).toBeLessThan(3 * Math.sqrt((level * (1 - level)) / values.length));

it("gives a sequential p-value that is uniform when the observed statistic is one more draw, from few samples", () => {
  const random = new Random(1);
  const draw = () => 1000 * random.uniform();
  const tests = tabulate(20_000, () => sequentialPValue(draw(), 99, (count) => tabulate(count, draw)));
  for (const level of [0.01, 0.05, 0.1, 0.5])
    expectShare(
      level,
      tests.map(({ p }) => p),
    );
  // Besag and Clifford's h + h log((n + 1/2) / (h + 1/2)), with h = 5.
  expect(mean(tests.map(({ samples }) => samples))).toBeCloseTo(5 + 5 * Math.log(99.5 / 5.5), 0);
});

describe("a subject's test", () => {
  it.each(["standard", "bland-rho"])(
    "has its nominal size on 30 pairs under %s, where chi-square's is too large",
    async (preset) => {
      const choices = underNull(30, 800, preset);
      const { subjects } = await mle({ choices, model: modelOf({ preset }), starts: 6, bootstrap: 19 });
      const tests = subjects.map(({ likelihoodRatio }) => likelihoodRatio);
      expectShare(
        0.05,
        tests.map(({ p }) => p),
      );
      const critical = { 1: 3.841, 2: 5.991 }[tests[0].degrees];
      expect(mean(tests.map(({ statistic }) => Number(statistic > critical)))).toBeGreaterThan(0.08);
    },
  );

  it("rejects subjects who weight probabilities strongly, with the least p-value that its samples allow", async () => {
    const pairs = battery(100);
    const population = populationOf(modelOf(), pairs, { mean: { phi: -1.2, mu: -3 }, sd: { phi: 0, mu: 0 } });
    const { subjects } = await mle({ choices: simulate({ battery: pairs, subjects: 5, population }).choices });
    for (const row of subjects.map(estimateRow)) {
      expect(row).toMatchObject({ lr_p: 1 / 400, lr_p_method: "bootstrap", bootstrap_samples: 399, wald_p: undefined });
      expect(row.lr_bootstrap).toBeCloseTo(row.lr, 1);
    }
  });

  it("is by chi-square from 400 choices, but not under prelec-rho, and has no p-value without a bootstrap", async () => {
    const methods = async (pairs, settings) => {
      const [{ wald, likelihoodRatio }] = (await mle({ choices: underNull(pairs, 2), ...settings })).subjects;
      return [wald, likelihoodRatio].map(({ p, method }) => (p === undefined ? "none" : method));
    };
    expect(await methods(400)).toEqual(["chi-square", "chi-square"]);
    expect(await methods(399)).toEqual(["none", "bootstrap"]);
    expect(await methods(399, { bootstrap: 0 })).toEqual(["none", "none"]);
    expect(await methods(399, { bootstrapBelow: 0 })).toEqual(["chi-square", "chi-square"]);
    expect(await methods(400, { model: modelOf({ weighting: "prelec-rho" }) })).toEqual(["none", "bootstrap"]);
  });

  it("agrees with chi-square on a long battery, with repeated pairs, indifferent answers and shared noise", async () => {
    const pairs = tabulate(4, () => battery(100)).flat();
    const rows = [
      ...choiceRows(simulate({ battery: pairs, subjects: 8, model: modelOf({ weighting: "none" }) }).choices),
    ];
    const choices = choicesFrom(rows.map((row, n) => (n % 200 === 0 ? { ...row, choseLeft: 0.5 } : row)));
    const settings = { choices, shared: ["mu"], starts: 4 };
    const [byLaw, bySamples] = await Promise.all(
      [0, 1000].map((bootstrapBelow) => mle({ ...settings, bootstrapBelow, bootstrap: 999 })),
    );
    for (const [s, { likelihoodRatio }] of bySamples.subjects.entries()) {
      const { p, statistic } = byLaw.subjects[s].likelihoodRatio;
      expect(likelihoodRatio.bootstrap.statistic).toBeCloseTo(statistic, 1);
      expect(Math.abs(likelihoodRatio.p - p)).toBeLessThan(
        0.01 + 4 * Math.sqrt((p * (1 - p)) / likelihoodRatio.bootstrap.samples),
      );
    }
  });
});

describe("the pooled tests", () => {
  const pooledOf = async (subjects, settings) =>
    (await mle({ choices: underNull(60, subjects), pooledOnly: true, ...settings })).pooled;

  it("refer Wald's statistic to Hotelling's law below 50 subjects, and give the plain ratio beside the corrected one", async () => {
    const { wald, likelihoodRatio, logLikelihood, restrictedLogLikelihood } = await pooledOf(12);
    // With two restrictions, the tail of T squared has a closed form.
    expect(wald).toMatchObject({ method: "F", p: expect.closeTo((1 + wald.statistic / 11) ** -5, 12) });
    expect(likelihoodRatio.plain).toBeCloseTo(2 * (logLikelihood - restrictedLogLikelihood), 10);
    expect(likelihoodRatio.p).toBeCloseTo(Math.exp(-likelihoodRatio.plain / likelihoodRatio.designEffect / 2), 12);
    expect((await pooledOf(50)).wald.method).toBe("chi-square");
  });

  it("have no p-value under prelec-rho", async () => {
    const { choices } = simulate({ battery: battery(60), subjects: 12 });
    const row = estimateRow(await pooledOf(12, { choices, model: modelOf({ weighting: "prelec-rho" }) }));
    expect(row).toMatchObject({ wald: expect.any(Number), lr: expect.any(Number), wald_p: undefined, lr_p: undefined });
  });

  it("are a lone subject's own", async () => {
    const { pooled, subjects } = await mle({ choices: underNull(60, 1) });
    expect(pooled.likelihoodRatio).toMatchObject({ method: "bootstrap", p: subjects[0].likelihoodRatio.p });
  });
});
