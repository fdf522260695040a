import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterEach, expect, it } from "vitest";
import { scratchFolder } from "../../../test/support/cli.ts";
import { startProcess, stopProcesses } from "../../../test/support/processes.mjs";

const outfile = join(scratchFolder(), "busy.mjs");
const entry = fileURLToPath(new URL("fixtures/busy.ts", import.meta.url));
await build({ entryPoints: [entry], outfile, bundle: true, format: "esm", platform: "node" });
afterEach(stopProcesses);

it("breaks off an endless task in this thread on Ctrl-C, and stops in good order", async () => {
  const run = startProcess([process.execPath, outfile, "task"]);
  await run.says(/busy/);
  expect([await run.stop("SIGINT"), run.stdout]).toEqual([0, "{ aborted: true }\n"]);
});

it("ends on SIGTERM in the middle of an endless task in this thread", async () => {
  const run = startProcess([process.execPath, outfile, "task"]);
  await run.says(/busy/);
  await run.stop("SIGTERM");
  expect(run.child.signalCode).toBe("SIGTERM");
});

it.each(["SIGINT", "SIGTERM"])("ends on a second %s, though its thread is busy", async (name) => {
  const run = startProcess([process.execPath, outfile]);
  await run.says(/ready/);
  run.child.kill(name);
  await run.says(/busy/);
  await run.stop(name);
  expect(run.child.signalCode).toBe(name);
});
