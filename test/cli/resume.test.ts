import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { certeq, certeqJson, example, scratchFolder, startCerteq } from "../support/cli.ts";

const cwd = scratchFolder();
const evaluate = ["evaluate", example("battery.csv"), "--replications", "30000"];

it("goes on after Ctrl-C, on another number of threads, to the bytes of an unbroken run", async () => {
  const { child, done } = startCerteq([...evaluate, "--threads", "1", "--out", "broken"], { cwd });
  // A run keeps nothing in its first seconds, so this short one is made to crawl until it does.
  while (!existsSync(join(cwd, "broken.resume")) && child.exitCode === null) {
    child.kill("SIGSTOP");
    await sleep(300);
    child.kill("SIGCONT");
    await sleep(20);
  }
  child.kill("SIGINT");
  expect(await done).toMatchObject({ status: 1, stderr: expect.stringMatching(/same command will go on/) });
  expect(existsSync(join(cwd, "broken"))).toBe(false);

  const resumed = await certeq([...evaluate, "--threads", "2", "--out", "broken"], { cwd });
  expect(resumed).toMatchObject({ status: 0, stderr: expect.stringMatching(/Resuming/) });
  expect(existsSync(join(cwd, "broken.resume"))).toBe(false);
  await certeqJson([...evaluate, "--threads", "1", "--out", "whole"], { cwd });
  const [broken, whole] = ["broken", "whole"].map((out) => readFileSync(join(cwd, out, "errors.csv"), "utf8"));
  expect(broken).toBe(whole);
});
