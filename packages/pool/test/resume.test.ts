import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineTask, inlineExecutor, runAll } from "@certeq/task/internal";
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
  expect(second.logs).toEqual([expect.stringMatching(/^Resuming.* 2 finished tasks/)]);
  expect((await attempt(folder, [1, 2, 3, 4])).computed).toEqual([4]);
});

it("never uses results of another version", async () => {
  const folder = newFolder();
  await attempt(folder, [1, 2]);
  expect((await attempt(folder, [1, 2], { version: "2" })).computed).toEqual([1, 2]);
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
