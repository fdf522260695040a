import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { defineTask, inlineExecutor, openCheckpoint, remembered, runAll } from "@certeq/task/internal";
import { expect, it } from "vitest";
import * as z from "zod";
import { scratchFolder } from "../../../test/support/cli.ts";
import { resumable } from "../src/index.ts";

const scratch = scratchFolder();
const newFolder = () => join(mkdtempSync(join(scratch, "run-")), "out.resume");

/** One attempt at a run: which inputs were really computed, and what was said. */
async function attempt(folder: string, inputs: number[], options = {}) {
  const computed: number[] = [];
  const logs: string[] = [];
  const halve = defineTask("halve", z.number(), (x) => {
    computed.push(x);
    return Float32Array.of(x / 2);
  });
  const log = (line: string) => logs.push(line);
  const executor = resumable(inlineExecutor, { folder, version: "1", afterSeconds: 0, log, ...options });
  const outputs = await runAll(halve, inputs, { executor });
  await executor.close();
  expect(outputs).toEqual(inputs.map((x) => Float32Array.of(x / 2)));
  return { computed, logs, executor };
}

function editJournal(folder: string, edit: (bytes: Buffer) => Buffer) {
  const file = join(folder, readdirSync(folder)[0]);
  writeFileSync(file, edit(readFileSync(file)));
}

it("computes only what no earlier attempt finished", async () => {
  const folder = newFolder();
  await attempt(folder, [1, 2]);
  const second = await attempt(folder, [1, 2, 3]);
  expect(second.computed).toEqual([3]);
  expect(second.logs).toEqual([expect.stringMatching(/^Resuming/)]);
  expect((await attempt(folder, [1, 2, 3, 4])).computed).toEqual([4]);
});

it("sets aside the work of another version, whole, and says where", async () => {
  const folder = newFolder();
  await attempt(folder, [1, 2]);
  const second = await attempt(folder, [1, 2], { version: "2" });
  expect(second.computed).toEqual([1, 2]);
  expect(second.logs).toEqual([expect.stringContaining(`set aside in ${folder}-set-aside`)]);
  second.executor.discard();
  expect((await attempt(`${folder}-set-aside`, [1, 2])).computed).toEqual([]);
});

it("sets aside a journal of the first format", async () => {
  const folder = newFolder();
  mkdirSync(folder);
  writeFileSync(join(folder, "3f9c.v1.journal"), "old records");
  expect((await attempt(folder, [1])).logs).toEqual([expect.stringMatching(/another release/)]);
  expect(readFileSync(join(`${folder}-set-aside`, "3f9c.v1.journal"), "utf8")).toBe("old records");
});

const STATE_BYTES = 50_000;
const bytesIn = (folder: string) =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

/** Adds 1 to a large state in each of 100 rounds, unless it is stopped. */
async function count(folder: string, stopAt: number, start = 0, wrap = (options, work) => work(options)) {
  const computed: number[] = [];
  const step = defineTask("step", z.instanceof(Uint8Array), (state) => {
    if (state[0] === stopAt) throw new Error("stopped");
    computed.push(state[0]);
    return state.map((value) => value + 1);
  });
  const executor = resumable(inlineExecutor, { folder, version: "1", afterSeconds: 0 });
  const last = await wrap({ executor }, async (options) => {
    const checkpoint = openCheckpoint<Uint8Array>("count", start, options);
    let state = checkpoint.saved ?? new Uint8Array(STATE_BYTES).fill(start);
    while (state[0] < start + 100) {
      [state] = await runAll(step, [state], checkpoint.options);
      checkpoint.reach(() => state);
    }
    return state.at(-1);
  }).catch(String);
  return { last, computed };
}

it.each([1, 50, 51, 52, 99])(
  "keeps only the latest state, and does no round twice when stopped at %i",
  async (stopAt) => {
    const folder = newFolder();
    expect((await count(folder, stopAt)).last).toBe("Error: stopped");
    expect(bytesIn(folder)).toBeLessThan(4 * STATE_BYTES);
    const { last, computed } = await count(folder, -1);
    expect([last, computed[0], computed.length]).toEqual([100, stopAt, 100 - stopAt]);
  },
);

it("gives a state only to work with the same input, and never a damaged one", async () => {
  const folder = newFolder();
  await count(folder, 51);
  editJournal(folder, (bytes) => bytes.fill(7, 1000, 1010));
  expect((await count(folder, 51)).computed[0]).toBe(0);
  expect(await count(folder, -1, 10)).toMatchObject({ last: 110, computed: { length: 100 } });
});

it("keeps a result in place of all the work that led to it", async () => {
  const folder = newFolder();
  const wrap = (options, work) => remembered("whole", null, options, work);
  await count(folder, 50, 0, wrap);
  expect((await count(folder, -1, 0, wrap)).computed).toHaveLength(50);
  expect(bytesIn(folder)).toBeLessThan(200);
  expect(await count(folder, -1, 0, wrap)).toEqual({ last: 100, computed: [] });
});

it.each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, -2)],
  ["changed", (bytes: Buffer) => bytes.fill(0xff, bytes.length - 2)],
])("computes again a result that was %s on disk", async (_, edit) => {
  const folder = newFolder();
  await attempt(folder, [1, 2]);
  editJournal(folder, edit);
  expect((await attempt(folder, [1, 2])).computed).toEqual([2]);
  expect((await attempt(folder, [1, 2])).computed).toEqual([]);
});

it("goes on when its folder is deleted in the middle of a run", async () => {
  const folder = newFolder();
  await attempt(folder, [1, 2]);
  const log = () => rmSync(folder, { recursive: true });
  expect((await attempt(folder, [1, 2], { log })).computed).toEqual([1, 2]);
});

it("writes nothing in a short run", async () => {
  const folder = newFolder();
  await attempt(folder, [1, 2], { afterSeconds: 3600 });
  expect(existsSync(folder)).toBe(false);
});

it("discards its own files, and nobody else's", async () => {
  const [alone, shared] = [newFolder(), newFolder()];
  (await attempt(alone, [1])).executor.discard();
  expect(existsSync(alone)).toBe(false);
  const { executor } = await attempt(shared, [1]);
  writeFileSync(join(shared, "notes.txt"), "mine");
  executor.discard();
  expect(readdirSync(shared)).toEqual(["notes.txt"]);
});

it("finishes the run, and says so once, when the folder cannot be written", async () => {
  const folder = newFolder();
  writeFileSync(folder, "a file is in the way");
  const { logs, executor } = await attempt(folder, [1, 2, 3]);
  executor.discard();
  expect(logs).toEqual([expect.stringContaining("cannot be resumed")]);
});
