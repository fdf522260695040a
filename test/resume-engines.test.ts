// Each engine is stopped again and again, and must go on from its journal to the result of an unbroken run.
import { existsSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { design, evaluate } from "@certeq/design";
import { choiceRows, choicesFrom, modelOf, rowsOf, simulate } from "@certeq/model/internal";
import { resumable } from "@certeq/pool";
import { fit } from "@certeq/sampler";
import { reduce, sensitivity } from "@certeq/studies";
import { inlineExecutor } from "@certeq/task/internal";
import { lotteryDecisions } from "@certeq/welfare";
import { expect, it } from "vitest";
import { scratchFolder } from "./support/cli.ts";

const scratch = scratchFolder();
const battery = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((p) =>
  [15, 22, 30, 40].map((sure) => ({
    left: [[sure, 1]],
    right: [
      [50, p],
      [10, 1 - p],
    ],
  })),
);
const model = modelOf({ weighting: "none" });
const { choices } = simulate({ battery, model, subjects: 12 });
const decisions = lotteryDecisions(rowsOf(choices, [0, 20, 40]));
const STOPPED = new Error("stopped");

/** Lets each attempt compute only so many tasks. Gives the result, and the most bytes that an attempt left. */
async function inAttempts(work, tasksEach: number) {
  const folder = join(mkdtempSync(join(scratch, "run-")), "out.resume");
  const sizes: number[] = [];
  let computed = 0;
  while (sizes.length < 100) {
    let left = tasksEach;
    const running = [];
    const run = (task, input) => {
      if (left-- <= 0) return Promise.allSettled(running).then(() => Promise.reject(STOPPED));
      computed++;
      running.push(inlineExecutor.run(task, input));
      return running.at(-1);
    };
    const executor = resumable({ capacity: 1, run }, { folder, version: "1", afterSeconds: 0, log });
    const result = await work({ executor }).catch((error) => expect(error).toBe(STOPPED) && undefined);
    await executor.close();
    const files = existsSync(folder) ? readdirSync(folder) : [];
    sizes.push(files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0));
    if (result)
      return { result, computed, attempts: sizes.length, mostBytes: Math.max(...sizes), lastBytes: sizes.at(-1) };
  }
  throw new Error("The attempts make no headway.");
}
const log = (line: string) => expect(line).toMatch(/^Resuming/);

async function expectSame(work, tasksEach: number) {
  const whole = await inAttempts(work, Number.POSITIVE_INFINITY);
  const broken = await inAttempts(work, tasksEach);
  expect(broken.attempts).toBeGreaterThan(2);
  expect(broken.result).toEqual(whole.result);
  return { ...broken, again: broken.computed - whole.computed };
}

it("a fit that thins its draws keeps about as much as its result, and does no round twice", async () => {
  // Untuned chains are slow enough to need thinning, and to reach the cap with as many draws as they ever held.
  const slower = { model: modelOf({ tremble: true }), ess: 3000, warmup: 3, maxDraws: 2240 };
  const { result, mostBytes, again } = await expectSame((options) => fit(choices, slower, options), 8);
  expect([result.sampling.thin, result.converged]).toEqual([2, false]);
  expect(again).toBe(0);
  const drawBytes = result.draws.columns.reduce((sum, column) => sum + column.byteLength, 0);
  expect(mostBytes).toBeLessThan(1.7 * drawBytes);
});

it("a long fit, which learns again from its stored draws, goes on to the same draws", async () => {
  const { result, again } = await expectSame((options) => fit(choices, { model: modelOf(), ess: 3000 }, options), 8);
  expect(result.converged).toBe(true);
  expect(again).toBe(0);
});

it("a fit with occasions goes on to the same draws", async () => {
  const sat = choicesFrom([...choiceRows(choices)].map((row, at) => ({ ...row, attributes: { drug: at % 2 } })));
  const { result } = await expectSame((options) => fit(sat, { model, terms: ["drug"], ess: 200 }, options), 3);
  expect(result.draws.variables).toContain("sd_within[r]");
});

/** These small jobs would never come to save a state midway, so they are made to at every point. */
const savingAlways = ({ executor }) => ({
  executor: {
    ...executor,
    checkpoint(name, input) {
      const checkpoint = executor.checkpoint(name, input);
      return { ...checkpoint, reach: (state) => checkpoint.finish(state()) };
    },
  },
});

it("an evaluation keeps only its tallies", async () => {
  const batteries = ["a", "b"].map((name, k) => ({ name, pairs: battery.slice(k) }));
  const work = (options) => evaluate({ model, batteries, replications: 3000 }, savingAlways(options));
  expect((await expectSame(work, 4)).mostBytes).toBeLessThan(50_000);
});

it("a search keeps each start's battery", async () => {
  const work = (options) =>
    design({ model, goal: "ce", pairs: 10, prizes: [0, 15, 30], starts: 2 }, savingAlways(options));
  expect((await expectSame(work, 3)).again).toBe(0);
});

it("a refinement goes on from its last exchange", async () => {
  const search = { model, goal: "ce", pairs: 4, prizes: [5, 15, 30], starts: 1, rounds: 1 };
  const work = (options) =>
    design({ ...search, refine: true, exchanges: 6, challengers: 4, replications: 64 }, savingAlways(options));
  expect((await expectSame(work, 9)).again).toBe(0);
});

it.each([
  [
    "reduce",
    (options) => reduce({ choices, decisions, model, keep: [15], repetitions: 2, warmup: 50, draws: 100 }, options),
  ],
  ["sensitivity", (options) => sensitivity({ choices, decisions, model, warmup: 50, draws: 100 }, options)],
])("%s keeps no draws of a fit that has ended", async (_, work) => {
  expect((await expectSame(work, 4)).lastBytes).toBeLessThan(30_000);
});
