import { populationOf } from "@certeq/model";
import { tabulate } from "@certeq/numeric";
import { inlineExecutor } from "@certeq/task/internal";
import { describe, expect, it } from "vitest";
import { design, scoreBatteries, typicalPairs } from "../src/index.ts";
import { bland, MODELS, somePairs } from "./helpers.ts";

const small = { model: bland, goal: "ce", pairs: 24, prizes: [0, 15, 30], starts: 2, draws: 64, rounds: 2 };
const scoreIn = ({ criteria }, battery, goal) =>
  criteria.find((score) => score.battery === battery && score.goal === goal).value;

describe("the search", () => {
  it.each(MODELS)("beats as many random pairs by far under $name", async ({ model, prizes }) => {
    const sample = typicalPairs({ pairs: 30, prizes });
    const random = sample.filter((_, k) => k % 8 === 0).slice(0, 30);
    const found = await design({
      ...small,
      model,
      prizes,
      pairs: 30,
      goal: "mse",
      starts: 1,
      compare: [{ name: "random", pairs: random }],
    });
    expect(found.criterion).toBeLessThan(0.8 * scoreIn(found, "random", "mse"));
  });

  it.each(["sweep", "drop"])("finds the best 5 of 9 pairs, as trying every subset does, by %s", async (method) => {
    const candidates = somePairs(9);
    const subsets = tabulate(512, (bits) => candidates.filter((_, k) => bits & (1 << k))).filter(
      ({ length }) => length === 5,
    );
    const settings = { model: bland, estimator: "bayes", draws: 256 };
    const { battery } = await design({ ...settings, goal: "mse", pairs: 5, candidates, method, starts: 1, rounds: 1 });
    const batteries = [battery, ...subsets].map((pairs, k) => ({ name: String(k), pairs }));
    const [found, ...all] = scoreBatteries({ ...settings, batteries, goals: ["mse"] }).map(({ value }) => value);
    expect(found).toBeCloseTo(Math.min(...all), 9);
  });

  it("never goes uphill, and keeps the start that does best on other draws", async () => {
    const { starts } = await design({ ...small, starts: 3 });
    for (const { trace } of starts)
      expect(trace.slice(1).every((value, pass) => value <= trace[pass] + 1e-5)).toBe(true);
    expect(starts.find(({ chosen }) => chosen).criterion).toBe(Math.min(...starts.map(({ criterion }) => criterion)));
  });

  it("gives a weighted sum a battery between its goals' own, nearer to the heavier", async () => {
    const [forCe, forWeighting] = await Promise.all(
      [9, 1 / 9].map((weight) => design({ ...small, starts: 1, goal: [{ kind: "ce", weight }, "weighting"] })),
    );
    expect(scoreIn(forCe, "design", "ce")).toBeLessThan(scoreIn(forWeighting, "design", "ce"));
    expect(scoreIn(forWeighting, "design", "weighting")).toBeLessThan(scoreIn(forCe, "design", "weighting"));
    expect(scoreIn(forCe, "design", "weighting")).toBeLessThan(scoreIn(forCe, "ce alone", "weighting"));
  });

  it("counts d in a sum as a relative error, like the other goals", async () => {
    const found = await design({ ...small, starts: 1, goal: ["mse", "d"] });
    const relative = (goal) => [scoreIn(found, "design", goal), scoreIn(found, `${goal} alone`, goal)];
    const [[mse, bestMse], [d, bestD]] = [relative("mse"), relative("d")];
    expect(found.criterion).toBeCloseTo((mse / bestMse + Math.exp((d - bestD) / 8)) / 2, 1);
  });

  it("weighs goals alike in any currency", async () => {
    const [dollars, cents] = await Promise.all(
      [1, 100].map((unit) =>
        design({ ...small, starts: 1, goal: ["ce", "weighting"], prizes: [0, 15 * unit, 30 * unit] }),
      ),
    );
    expect(cents.criterion / dollars.criterion).toBeCloseTo(1, 1);
    expect(scoreIn(cents, "design", "weighting") / scoreIn(dollars, "design", "weighting")).toBeCloseTo(1, 1);
  });

  it("takes a mixture in which some variances are 0", async () => {
    const group = (mean, sd) => populationOf(bland, [], { mean, sd }).groups[0];
    const population = { groups: [group({}, { lambda: 0 }), group({ eta: 0, phi: 0 }, { eta: 0, phi: 0, lambda: 0 })] };
    const compare = [{ name: "random", pairs: somePairs(24, small.prizes) }];
    const found = await design({ ...small, population, estimator: "bayes", compare });
    expect(found.criterion).toBeLessThan(0.8 * scoreIn(found, "random", "ce"));
  });

  it("gives the same design in whatever order tasks finish, with the scan split into batches", async () => {
    const names = [];
    const shuffling = {
      capacity: 3,
      async run(task, input) {
        await new Promise((resume) => setTimeout(resume, (names.push(task.name) * 7) % 11));
        return inlineExecutor.run(task, structuredClone(input));
      },
    };
    const settings = { ...small, draws: 8, scan: 20_000 };
    expect(await design(settings, { executor: shuffling })).toEqual(await design(settings));
    expect(names.filter((name) => name === "design.scan")).toHaveLength(4);
  });

  it("keeps its best battery when it is interrupted", async () => {
    const controller = new AbortController();
    const found = await design(
      { ...small, starts: 100 },
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    expect(found).toMatchObject({ stopped: "interrupted", battery: { length: 24 }, starts: { length: 1 } });
    await expect(design(small, { signal: controller.signal })).rejects.toThrow();
  });

  it("ends at a time limit, but not before it has a battery", async () => {
    const found = await design({ ...small, starts: 10_000, seconds: 0.001 });
    expect(found).toMatchObject({ stopped: "time", battery: { length: 24 } });
  });
});
