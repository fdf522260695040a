import { InputError, runAll } from "@certeq/task";
import { jetstream } from "@nats-io/jetstream";
import { expect, it } from "vitest";
import { cancelRun, clusterStatus } from "../src/nats/index.ts";
import { jobResult, read, write } from "../src/nats/protocol.ts";
import { onThisNode } from "../src/version.ts";
import { echo, pick, ramp, square, traced } from "./fixtures/tasks.ts";
import { newCluster, newTrace, range, until } from "./support.ts";

/** Keeps every message that passes on a subject. */
async function overhear(cluster, subject: string) {
  const nats = await cluster.client();
  const messages = [];
  nats.subscribe(subject, { callback: (_, message) => messages.push(message) });
  await nats.flush();
  return messages;
}

it("serves several runs at once, batches small tasks, and leaves nothing on the server", async () => {
  const cluster = await newCluster();
  await Promise.all([cluster.worker(), cluster.worker()]);
  const jobs = await overhear(cluster, "certeq.tasks.>");
  const [first, second] = await Promise.all([cluster.executor(), cluster.executor()]);
  const odd = range(2000).map((index) => ({ index, values: [Number.NaN, -0, undefined, Float32Array.of(index)] }));
  const results = await Promise.all([
    runAll(square, range(500), { executor: first }).finally(() => first.close()),
    runAll(echo, odd, { executor: second }),
  ]);
  expect(results).toEqual([range(500).map((x) => x * x), odd]);
  expect(jobs.length).toBeLessThan(500);
  await second.close();
  expect(await cluster.streams()).toEqual([]);
});

it("passes large inputs and results through the object store, and a shared input only once", async () => {
  const cluster = await newCluster();
  await cluster.worker({ threads: 2 });
  const [writes, reads] = await Promise.all(
    ["$O.*.M.>", "$JS.API.DIRECT.GET.>"].map((subject) => overhear(cluster, subject)),
  );
  const executor = await cluster.executor();
  const data = Float64Array.from({ length: 300_000 }, (_, index) => index / 2);
  const inputs = range(20).map((index) => ({ data, index }));
  expect(await runAll(pick, inputs, { executor })).toEqual(range(20).map((index) => index / 2));
  expect(writes).toHaveLength(1);
  expect(reads).toHaveLength(writes[0].json().chunks);

  const large = await runAll(ramp, [3e5, 2e6, 4e5], { executor });
  expect(large.map(({ length }) => length)).toEqual([3e5, 2e6, 4e5]);
  expect(large.every((array) => array.every((value, index) => value === index))).toBe(true);
  const wordy = { text: "x".repeat(1_500_000), arrays: range(300).map((i) => new Uint8Array(5000).fill(i)) };
  expect(Buffer.compare(write(await executor.run(echo, wordy)), write(wordy))).toBe(0);
  // A long run must not fill the server: objects go once they are used.
  await until(async () => (await cluster.streams()).every(({ bytes }) => bytes < 10_000));
});

it("says that it has no worker, waits, and is refused by workers of another version or Node", async () => {
  const cluster = await newCluster();
  const stranger = await cluster.worker({ version: "2.0" });
  const result = (await cluster.executor()).run(square, 3);
  await until(() => cluster.logs.some((line) => line.startsWith("No worker")));
  await stranger.says(/Refusing run \w+: it has version 1\.0 on Node \d+, and this worker has 2\.0/);
  await until(() => cluster.logs.some((line) => /refuses this run: it has version 2\.0/.test(line)));
  await (await cluster.worker({ node: "99.1.0" })).says(/Refusing run.* this worker has 1\.0 on Node 99/);
  await until(() => cluster.logs.some((line) => /refuses this run: it has version 1\.0 on Node 99/.test(line)));
  await cluster.worker();
  expect(await result).toBe(9);
});

it("leaves a job for a later worker, and lets a task run far past the deadline once", async () => {
  const cluster = await newCluster();
  const { input, starts } = newTrace();
  const first = await cluster.worker();
  const executor = await cluster.executor();
  const results = runAll(traced, [input(1, { ms: 5000 }), input(2)], { executor });
  await until(() => starts().length > 0);
  const second = await cluster.worker();
  expect(await results).toEqual([2, 4]);
  expect(starts().map(({ pid }) => pid)).toEqual([first.child.pid, second.child.pid]);
});

it("tries a failed task again, and ends with its real error if it keeps failing", async () => {
  const cluster = await newCluster();
  const { input, starts } = newTrace();
  await cluster.worker();
  const executor = await cluster.executor();
  const inputs = range(60).map((value) => input(value, value === 40 ? { fault: "once" } : {}));
  expect(await runAll(traced, inputs, { executor })).toEqual(range(60).map((value) => 2 * value));
  expect(starts()).toHaveLength(61);
  await expect(executor.run(traced, input(100, { fault: "always" }))).rejects.toMatchObject({
    name: "RangeError",
    message: "matrix 100 is singular",
  });
  await expect(executor.run(traced, input(101, { fault: "input" }))).rejects.toBeInstanceOf(InputError);
  expect(starts().flatMap(({ value }) => (value >= 100 ? [value] : []))).toEqual([100, 100, 100, 101]);
  await expect(executor.run({ ...square, name: "a.>" }, 1)).rejects.toThrow('No task named "a.>"');
  await expect(executor.run(echo, new Map())).rejects.toThrow(/plain data/);
});

it("ignores malformed messages, and every result after a job's first", async () => {
  const cluster = await newCluster();
  const worker = await cluster.worker();
  const [jobs, results] = await Promise.all(
    ["certeq.tasks.>", "certeq.run.*.result"].map((subject) => overhear(cluster, subject)),
  );
  const executor = await cluster.executor();
  expect(await executor.run(square, 2)).toBe(4);
  await until(() => jobs.length > 0 && results.length > 0);
  const nats = await cluster.client();
  for (const junk of [new Uint8Array(), Buffer.from("{}"), write({ id: "1" })]) {
    for (const subject of ["certeq.workers", "certeq.runs", "certeq.ended", results[0].subject]) {
      nats.publish(subject, junk);
    }
    await jetstream(nats).publish(jobs[0].subject, junk);
  }
  await worker.says(/malformed/);
  const next = executor.run(square, 3);
  await nats.request(results[0].subject, write({ ...read(jobResult, results[0].data), body: write([-1]) }));
  expect(await next).toBe(9);
});

it("shows workers and runs, and cancels one run without disturbing another", async () => {
  const cluster = await newCluster();
  expect(await clusterStatus(cluster.options)).toEqual({ workers: [], runs: [], silentRuns: [] });
  const { input, starts } = newTrace();
  await cluster.worker();
  const [doomed, spared] = [await cluster.executor({ label: "endless" }), await cluster.executor()];
  const endless = runAll(traced, [input(1, { ms: 1e9 }), input(2, { ms: 1e9 })], { executor: doomed }).catch(String);
  await until(() => starts().length > 0);
  const waiting = spared.run(square, 5);
  const { workers, runs } = await clusterStatus(cluster.options);
  expect(workers).toMatchObject([{ threads: 1, busy: 1, state: "serving", version: onThisNode("1.0") }]);
  expect(runs).toMatchObject([{ id: doomed.id, label: "endless", unfinished: 2 }, { id: spared.id }]);

  await expect(cancelRun("*", cluster.options)).rejects.toThrow(/There is no run "\*"/);
  expect(await cancelRun(doomed.id, cluster.options)).toBe(true);
  expect(await endless).toMatch(/was cancelled/);
  expect(await waiting).toBe(25);
  expect(JSON.stringify(await cluster.streams())).not.toContain(doomed.id);
});

it("takes an aborted task out of the queue", async () => {
  const cluster = await newCluster();
  const stop = new AbortController();
  const result = (await cluster.executor()).run(square, 1, stop.signal).catch(String);
  const queued = async () => (await cluster.streams()).some(({ messages }) => messages > 0);
  await until(queued);
  stop.abort(new Error("enough"));
  expect(await result).toBe("Error: enough");
  await until(async () => !(await queued()));
});

it("names the setting when inputs or results do not fit in the server's memory", async () => {
  const cluster = await newCluster({ jetstream: "max_memory_store: 1MB" });
  await cluster.worker();
  const executor = await cluster.executor();
  await expect(executor.run(echo, new Uint8Array(3e6))).rejects.toThrow(/max_memory_store/);
  await expect(executor.run(ramp, 1e6)).rejects.toThrow(/max_memory_store/);
});

it("reserves its room on an account with max_bytes_required, and says when that is too little", async () => {
  const limits = "max_mem: 64MB, mem_max_stream_bytes: 3MB, max_bytes_required: true";
  const settings = `accounts { LAB { jetstream { ${limits} }, users: [{ user: ann, password: secret }] } }`;
  const [cluster, login] = [await newCluster({ settings }), { credentials: { user: "ann", password: "secret" } }];
  await cluster.worker(login);
  const executor = await cluster.executor(login);
  expect(await executor.run(pick, { data: new Float64Array(100_000).fill(3), index: 7 })).toBe(3);
  await expect(executor.run(echo, new Uint8Array(5e6))).rejects.toThrow(/no room.*account's limits/);
});
