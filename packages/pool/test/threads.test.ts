import { defineTask, InputError, runAll } from "@certeq/task";
import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { serveTasks, threadExecutor } from "../src/index.ts";
import { square, thread, traced } from "./fixtures/tasks.ts";
import { newTrace, range, tasks, until } from "./support.ts";

function open(threads: number, module = tasks) {
  const executor = threadExecutor({ tasks: module, threads });
  onTestFinished(() => executor.close());
  return executor;
}

it("gives the results of this thread", async () => {
  expect(await runAll(square, range(100), { executor: open(2) })).toEqual(await runAll(square, range(100)));
});

it("uses one thread for tasks that come one at a time", async () => {
  const executor = open(8);
  const used = new Set();
  for (const _ of range(5)) used.add(await executor.run(thread, null));
  expect(used.size).toBe(1);
});

it("keeps the type of a task's error, and goes on after a thread dies", async () => {
  const executor = open(1);
  const { input } = newTrace();
  await expect(executor.run(traced, input(1, { fault: "input" }))).rejects.toBeInstanceOf(InputError);
  await expect(executor.run(traced, input(2, { fault: "always" }))).rejects.toMatchObject({ name: "RangeError" });
  await expect(executor.run(traced, input(3, { fault: "thread" }))).rejects.toThrow(/exited with code: 7/);
  expect(await executor.run(square, 3)).toBe(9);
});

it("runs only registered tasks, on checked inputs", async () => {
  const executor = open(1);
  const stranger = defineTask("constructor", z.null(), () => 1);
  await expect(executor.run(stranger, null)).rejects.toThrow('No task named "constructor"');
  await expect(executor.run(square, "3")).rejects.toThrow(/expected number/);
  expect(() => serveTasks([square, square])).toThrow(/Two tasks/);
});

it("stops a running task, with the signal's reason", async () => {
  const { input, starts } = newTrace();
  const stop = new AbortController();
  const result = open(1).run(traced, input(1, { ms: 1e9 }), stop.signal);
  await until(() => starts().length > 0);
  stop.abort(new Error("enough"));
  await expect(result).rejects.toThrow("enough");
});

it("runs a queued call after the running one is aborted, or its thread dies", async () => {
  const executor = open(1);
  const { input, starts } = newTrace();
  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = [
    executor.run(traced, input(1, { ms: 1e9 }), running.signal),
    executor.run(traced, input(2), waiting.signal),
    executor.run(square, 3),
    executor.run(traced, input(4, { fault: "thread" })),
    executor.run(square, 5),
  ].map((call) => call.catch(String));
  await until(() => starts().length > 0);
  waiting.abort("not needed");
  expect(await calls[1]).toBe("not needed");
  running.abort("enough");
  expect(await Promise.all(calls)).toEqual(["enough", "not needed", 9, expect.stringMatching(/exited/), 25]);
});

it("fails the calls that are waiting when it is closed", async () => {
  const executor = open(1);
  const { input, starts } = newTrace();
  const calls = Promise.allSettled([1, 2].map((value) => executor.run(traced, input(value, { ms: 1e9 }))));
  await until(() => starts().length > 0);
  await executor.close();
  expect(await calls).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
});

it("fails when the module of tasks does not load", async () => {
  await expect(open(2, new URL("missing.js", tasks)).run(square, 1)).rejects.toThrow(/missing\.js/);
});
