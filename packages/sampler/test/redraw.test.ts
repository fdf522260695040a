import { columnOf, modelOf } from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric/internal";
import { inlineExecutor } from "@certeq/task/internal";
import { describe, expect, test } from "vitest";
import { redraw, worthRedrawing } from "../src/fit/redraw.ts";
import { problemOf } from "../src/fit/set-up.ts";
import { fit, summariseColumn } from "../src/internal.ts";
import { POPULATION, variableOwners } from "../src/target/variables.ts";
import { firstTuning } from "../src/warm-up/start.ts";
import { SCENARIOS } from "./calibration/scenarios.ts";
import { battery, drawPopulation, drawStudy } from "./simulated.ts";

/** With tuning that has learnt nothing, under which steps are slow but as exact as ever. */
async function fitted(settings, draws = 400) {
  const [pairs, random] = [battery(8), new Random(2)];
  const { choices } = drawStudy(settings, drawPopulation(settings, pairs, random), pairs, 8, random);
  const posterior = await fit(choices, { ...settings, draws });
  const problem = problemOf(choices, posterior);
  const round = { problem, tuning: firstTuning(problem, random), seed: 1, earlierIterations: 0, round: 0 };
  return { posterior, round, owners: variableOwners(problem.hierarchy, posterior.structure, 8) };
}

describe.each(["the standard preset", "occasions, types, components, a shared parameter and a covariate of subjects"])(
  "drawing subjects again, with %s",
  (name) => {
    test.each([[[5]], [tabulate(8, (subject) => subject)]])(
      "changes subjects %j alone, and keeps their posterior",
      async (subjects) => {
        const { posterior, round, owners } = await fitted(SCENARIOS[name]);
        const { columns, variables } = posterior.draws;
        const before = columns.map((column) => column.slice());
        const changed = await redraw(round, posterior, { subjects, repeats: 8 }, {});
        expect(changed.toSorted((a, b) => a - b)).toEqual(
          [...owners.keys()].filter((v) => subjects.includes(owners[v])),
        );
        for (const [v, column] of columns.entries()) {
          if (!changed.includes(v)) {
            expect(column, variables[v]).toEqual(before[v]);
            continue;
          }
          expect(variables[v]).toContain(posterior.subjects[owners[v]]);
          expect(column, variables[v]).not.toEqual(before[v]);
          // Both are draws given the same population, so neither is the higher, whether a population variable is high or low.
          for (const u of [...owners.keys()].filter((own) => owners[own] === POPULATION)) {
            const { median } = posterior.summary[u];
            const signs = column.map((value, draw) =>
              columns[u][draw] > median ? Math.sign(value - before[v][draw]) : 0,
            );
            const { mean: drift, mcse_mean } = summariseColumn(signs, posterior.draws.chains);
            expect(Math.abs(drift), `${variables[v]} by ${variables[u]}`).toBeLessThanOrEqual(5 * mcse_mean);
          }
        }
      },
    );
  },
);

test("a subject whose chain stuck is freed, but only where the population has converged and the cost is less", async () => {
  const { posterior, round } = await fitted({ model: modelOf({ weighting: "none" }) }, 2000);
  const variable = `r[${posterior.subjects[3]}]`;
  const [column, v] = [columnOf(posterior.draws, variable), posterior.draws.variables.indexOf(variable)];
  const right = posterior.summary[v];
  const stuck = summariseColumn(column.fill(right.q95, 0, 2000), 8);
  expect(stuck.rhat).toBeGreaterThan(1.05);

  const summary = posterior.summary.with(v, stuck);
  const aim = { ess: 50, thin: 100, repeats: 4 };
  const converged = summary.map((row, at) => (at === v ? row : { ...row, rhat: 1 }));
  expect(worthRedrawing(round, posterior, converged, aim)).toEqual([3]);
  expect(worthRedrawing(round, posterior, converged, { ...aim, thin: 1, repeats: 64 })).toEqual([]);
  expect(worthRedrawing(round, posterior, converged.with(0, stuck), aim)).toEqual([]);

  await redraw(round, posterior, { subjects: [3], repeats: 64 }, {});
  const freed = summariseColumn(column, 8);
  expect(freed.rhat).toBeLessThan(1.01);
  expect(Math.abs(freed.mean - right.mean)).toBeLessThan(4 * Math.SQRT2 * right.mcse_mean);
});

test("a default fit converges though one subject's draws never move in one chain, and its summary is that of its draws", async () => {
  const settings = { model: modelOf({ weighting: "none" }) };
  const [pairs, random] = [battery(30), new Random(1)];
  const { choices } = drawStudy(settings, drawPopulation(settings, pairs, random), pairs, 300, random);
  const run = async (task, input) => {
    const result = await inlineExecutor.run(task, input);
    if (task.name !== "sampler.sample" || input.part > 0) return result;
    // The last vector of each draw is the last subject's noise.
    const size = result.values.length / input.draws;
    for (let end = size; end <= result.values.length; end += size) result.values.fill(0.1, end - 4, end);
    return result;
  };
  const { converged, summary, draws } = await fit(
    choices,
    { ...settings, maxDraws: 2000 },
    { executor: { capacity: 1, run } },
  );
  expect(converged).toBe(true);
  expect(new Set(draws.columns.at(-1).subarray(0, draws.perChain)).size).toBeGreaterThan(0.9 * draws.perChain);
  for (const { variable, ...row } of summary) expect(row).toEqual(summariseColumn(columnOf(draws, variable), 8));
});
