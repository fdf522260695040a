// Runs the built command, as a user would. `npm test` builds it first; by hand, run `npm run build`.
import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const bin = join(root, "dist/certeq.js");
export const example = (name: string) => join(root, "examples", name);

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

interface Place {
  cwd?: string;
  env?: Record<string, string>;
}

/** For tests that signal the process. */
export function startCerteq(
  args: string[],
  { cwd, env }: Place = {},
): { child: ChildProcess; done: Promise<Finished> } {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const done = new Promise<Finished>((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, done };
}

export const certeq = (args: string[], place?: Place) => startCerteq(args, place).done;

/** Runs with `--json`, expects success, and returns what was printed. */
export async function certeqJson(args: string[], place?: Place) {
  const { status, stdout, stderr } = await certeq([...args, "--json"], place);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Expects exit status 2 with no stack trace, and returns the message. */
export async function certeqRefusal(args: string[], place?: Place) {
  const { status, stderr } = await certeq(args, place);
  expect(status, stderr).toBe(2);
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

/** A new folder that is removed after the file's tests. Call it at the top level or in `describe`. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "certeq-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The rows of a CSV file that we wrote, by column name. */
export function csvRows(...path: string[]): Record<string, string>[] {
  const cells = (line: string) =>
    Array.from(
      line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g),
      (cell) => cell[1]?.replaceAll('""', '"') ?? cell[2],
    );
  const [header, ...rows] = readFileSync(join(...path), "utf8")
    .trim()
    .split(/\r?\n/)
    .map(cells);
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}
