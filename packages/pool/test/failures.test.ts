import { runAll } from "@certeq/task";
import { expect, it } from "vitest";
import { cancelRun, clusterStatus } from "../src/nats/index.ts";
import { pick, square, traced } from "./fixtures/tasks.ts";
import { newCluster, newTrace, range, until } from "./support.ts";

/** Two workers, each in the middle of a task of a run of six. */
async function busyCluster() {
  const cluster = await newCluster();
  const { input, starts } = newTrace();
  const workers = await Promise.all([cluster.worker(), cluster.worker()]);
  const executor = await cluster.executor();
  const inputs = range(6).map((value) => input(value, { ms: value < 2 ? 1500 : 50 }));
  const results = runAll(traced, inputs, { executor });
  await until(() => starts().length >= 2);
  async function expectCleanFinish() {
    expect(await results).toEqual([0, 2, 4, 6, 8, 10]);
    await executor.close();
    expect(await cluster.streams()).toEqual([]);
  }
  return { cluster, workers, executor, results, starts, expectCleanFinish };
}

it("gives a killed worker's task to another", async () => {
  const { workers, starts, expectCleanFinish } = await busyCluster();
  await workers[0].stop("SIGKILL");
  await expectCleanFinish();
  expect(starts()).toHaveLength(7);
});

it("gives a frozen worker's task to another, and takes the worker back when it thaws", async () => {
  const { workers, executor, results, starts, expectCleanFinish } = await busyCluster();
  workers[0].child.kill("SIGSTOP");
  await results;
  expect(starts()).toHaveLength(7);
  workers[0].child.kill("SIGCONT");
  await workers[1].stop();
  expect(await executor.run(square, 4)).toBe(16);
  await expectCleanFinish();
});

it("finishes the task in hand on SIGTERM, and takes no other", async () => {
  const { workers, starts, expectCleanFinish } = await busyCluster();
  expect(await workers[0].stop("SIGTERM")).toBe(0);
  await expectCleanFinish();
  expect(starts()).toHaveLength(6);
  expect(starts().filter(({ pid }) => pid === workers[0].child.pid)).toHaveLength(1);
});

it("goes on when the server is killed and comes back empty", async () => {
  const { cluster, expectCleanFinish } = await busyCluster();
  await cluster.server.kill();
  await until(() => cluster.logs.some((line) => line.startsWith("Lost the NATS server")));
  await cluster.server.start();
  await expectCleanFinish();
});

it("sends large inputs again after the server has lost them", async () => {
  const cluster = await newCluster();
  const executor = await cluster.executor();
  const data = Float64Array.from({ length: 200_000 }, (_, index) => index);
  const result = executor.run(pick, { data, index: 7 });
  await until(async () => (await cluster.streams()).filter(({ messages }) => messages > 0).length === 2);
  await cluster.server.kill();
  await cluster.server.start();
  await cluster.worker();
  expect(await result).toBe(7);
});

it("closes, and says what it left, while the server is away", async () => {
  const cluster = await newCluster();
  const [executor, worker] = await Promise.all([cluster.executor(), cluster.worker()]);
  await cluster.server.kill();
  await executor.close();
  expect(cluster.logs.join("\n")).toMatch(/Could not clear run/);
  expect(await worker.stop("SIGTERM")).toBe(0);
});

it("ends the run when a task kills every worker that takes it", async () => {
  const cluster = await newCluster({ deadlineSeconds: 1 });
  const { input, starts } = newTrace();
  await Promise.all(range(6).map(() => cluster.worker()));
  const executor = await cluster.executor();
  await expect(executor.run(traced, input(1, { fault: "process" }))).rejects.toThrow(/keep dying.*test\.traced/);
  expect(starts()).toHaveLength(5);
});

it.each(["a worker", "the next run", "cancel"])("has %s clear what a killed coordinator left", async (cleaner) => {
  const cluster = await newCluster({ deadlineSeconds: 1 });
  const coordinator = cluster.coordinator([newTrace().input(1, { ms: 1e9 })]);
  const [, id] = await coordinator.says(/run (\w+)/);
  await until(async () => (await cluster.streams()).some(({ messages }) => messages > 0));
  await coordinator.stop("SIGKILL");
  expect((await clusterStatus(cluster.options)).silentRuns).toEqual([id]);
  if (cleaner === "a worker") await (await cluster.worker()).says(/Cleared run/);
  if (cleaner === "the next run") await (await cluster.executor()).close();
  if (cleaner === "cancel") expect(await cancelRun(id, cluster.options)).toBe(false);
  expect(await cluster.streams()).toEqual([]);
});
