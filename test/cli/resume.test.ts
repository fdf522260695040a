import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { bin, certeq, certeqJson, example, scratchFolder, startCerteq } from "../support/cli.ts";
import { canUnshare, startNamespace, startProcess, stopProcesses } from "../support/processes.mjs";

const cwd = scratchFolder();
const scratchForScripts = scratchFolder();
afterEach(stopProcesses);
const evaluate = ["evaluate", example("battery.csv"), "--replications", "4000"];

/** A run keeps nothing in its first seconds, so its clock is made to leap whenever it is read. */
function withLeapingClock(name: string, more = "") {
  const file = join(scratchForScripts, `${name}.cjs`);
  writeFileSync(file, `let now = 0; performance.now = () => (now += 10_000); ${more}`);
  return { NODE_OPTIONS: `--require ${JSON.stringify(file)}` };
}

it("goes on after Ctrl-C, on another number of threads, to the bytes of an unbroken run", async () => {
  const pressCtrlC = `const timer = setInterval(() => {
    if (!require("node:fs").existsSync("broken.resume")) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGINT");
  }, 1).unref();`;
  const env = withLeapingClock("interrupt", pressCtrlC);
  const { done } = startCerteq([...evaluate, "--threads", "1", "--out", "broken"], { cwd, env });
  expect(await done).toMatchObject({ status: 1, stderr: expect.stringMatching(/same command will go on/) });
  expect(existsSync(join(cwd, "broken"))).toBe(false);

  const resumed = await certeq([...evaluate, "--threads", "2", "--out", "broken"], { cwd });
  expect(resumed).toMatchObject({ status: 0, stderr: expect.stringMatching(/Resuming/) });
  expect(existsSync(join(cwd, "broken.resume"))).toBe(false);
  await certeqJson([...evaluate, "--threads", "1", "--out", "whole"], { cwd });
  const [broken, whole] = ["broken", "whole"].map((out) => readFileSync(join(cwd, out, "errors.csv"), "utf8"));
  expect(broken).toBe(whole);
});

it.runIf(canUnshare)("says that the disk is full, and writes its results once there is room", async () => {
  const { prefix, root } = await startNamespace("--mount", `mount -t tmpfs -o size=2m tmpfs '${cwd}'`);
  const filler = join(root, cwd, "filler");
  writeFileSync(filler, Buffer.alloc(2 ** 21));
  const args = [...evaluate, "--threads", "1", "--out", join(cwd, "full")];
  const run = startProcess([...prefix, process.execPath, bin, ...args], { env: withLeapingClock("full") });
  await run.says(/the disk is nearly full[\s\S]*The disk is full.*keeps trying/);
  rmSync(filler);
  expect(await run.exited, run.stderr).toBe(0);
  expect(existsSync(join(root, cwd, "full/errors.csv"))).toBe(true);
});

const simulate = ["simulate", example("battery.csv"), "--subjects", "2"];

it.runIf(existsSync("/dev/full"))("says that standard output is full, and where the results are", async () => {
  const script = ["sh", "-c", 'exec "$@" > /dev/full', "sh"];
  const run = startProcess([...script, process.execPath, bin, ...simulate, "--out", "unprinted"], { cwd });
  expect(await run.exited).toBe(1);
  expect(run.stderr).toBe(
    "failed: Cannot print to standard output: its disk is full. The results are complete, in unprinted.\n",
  );
  expect(existsSync(join(cwd, "unprinted/choices.csv"))).toBe(true);
});

it("finishes when nobody reads its messages or its summary", async () => {
  // A journal of another release gives the run something to say.
  mkdirSync(join(cwd, "unread.resume"));
  writeFileSync(join(cwd, "unread.resume/old.v1.journal"), "");
  const args = ["evaluate", example("battery.csv"), "--replications", "100", "--threads", "1", "--out", "unread"];
  const { child, done } = startCerteq(args, { cwd });
  child.stderr.destroy();
  child.stdout.destroy();
  expect((await done).status).toBe(0);
  expect(["unread/errors.csv", "unread.resume-set-aside"].filter((name) => !existsSync(join(cwd, name)))).toEqual([]);
});
