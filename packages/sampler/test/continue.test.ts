import { Random } from "@certeq/numeric/internal";
import { inlineExecutor } from "@certeq/task/internal";
import { expect, test } from "vitest";
import { Chains } from "../src/chains/chains.ts";
import { continueFit, fit } from "../src/internal.ts";
import { SCENARIOS } from "./calibration/scenarios.ts";
import { battery, drawPopulation, drawStudy } from "./simulated.ts";
import { BRIEFLY, choices, model } from "./small-study.ts";

test("a capped fit keeps its draws, and converges to what a fresh fit gives", async () => {
  const capped = await fit(choices, { model, maxDraws: 40 });
  const longer = await continueFit(capped, { ess: 400 });
  expect([capped.checks.verdict, longer.checks.verdict, longer.sampling.ess]).toEqual(["not converged", "sound", 400]);
  const kept = new Set(longer.draws.columns[0]);
  expect(capped.draws.columns[0].filter((draw) => kept.has(draw)).length).toBeGreaterThanOrEqual(
    320 / longer.sampling.thin,
  );
  const fresh = await fit(choices, { model, seed: 2 });
  for (const [v, { variable, mean, mcse_mean }] of longer.summary.entries()) {
    const other = fresh.summary[v];
    expect(Math.abs(mean - other.mean), variable).toBeLessThan(4.5 * Math.hypot(mcse_mean, other.mcse_mean));
  }
});

test("chains go on from exactly their last draws, in a model with every kind of variable", async () => {
  const settings = SCENARIOS["occasions, types, components, a shared parameter and a covariate of subjects"];
  const pairs = battery(12);
  const data = drawStudy(settings, drawPopulation(settings, pairs, new Random(2)), pairs, 8, new Random(3)).choices;
  const first = await fit(data, { ...settings, chains: 1, warmup: 10, draws: 8 });
  const inputs = [];
  const run = (task, input) => inputs.push(input) && inlineExecutor.run(task, input);
  await continueFit(first, { maxDraws: 4 }, { executor: { capacity: 1, run } });
  const [{ problem, tuning, state }] = inputs;
  const chains = new Chains(problem, tuning, state, new Random(1));
  chains.run.record();
  for (const [at, value] of chains.draw.flatMap((part) => [...part]).entries()) {
    const stored = first.draws.columns[at >> 2][2 * (at % 4) + 1];
    expect(Math.abs(value - stored), first.draws.variables[at >> 2]).toBeLessThan(1e-5 * (1 + Math.abs(stored)));
  }
});

test("a fit whose prior was an earlier study is refused", async () => {
  const first = await fit(choices, { model, ...BRIEFLY });
  await expect(continueFit({ ...first, earlierWeight: 1 })).rejects.toThrow(/cannot be continued/);
});
