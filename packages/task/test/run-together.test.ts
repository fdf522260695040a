import { expect, it } from "vitest";
import { runTogether } from "../src/internal.ts";

const jobsOf = (count: number) =>
  Array.from({ length: count }, (_, n) => (own) => own.executor.run("task", n, own.signal));

it("opens as many jobs as the executor has use for, and gives their results in order", async () => {
  const finishers = [];
  const executor = { capacity: 4, run: (_, n) => new Promise((resolve) => finishers.push(() => resolve(n))) };
  const results = runTogether(jobsOf(12), { executor }, "Waiting");
  await expect.poll(() => finishers.length).toBe(8);
  await new Promise((resume) => setTimeout(resume, 20));
  expect(finishers).toHaveLength(8);
  for (const finish of finishers.toReversed()) finish();
  await expect.poll(() => finishers.length).toBe(12);
  for (const finish of finishers) finish();
  expect(await results).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

it("stops the other jobs at the first failure, and starts no more", async () => {
  const started = [];
  const run = (_, n, signal) =>
    new Promise((_, reject) => {
      started.push(n);
      signal.addEventListener("abort", () => reject(new Error("aborted")));
      if (n === 1) reject(new Error("singular"));
    });
  await expect(runTogether(jobsOf(12), { executor: { capacity: 4, run } }, "Failing")).rejects.toThrow("singular");
  expect(started).toEqual([0, 1]);
});
