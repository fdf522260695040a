import { join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { bin, certeqJson, example, scratchFolder } from "../support/cli.ts";
import { freePorts, startProcess, startServerIn, stopProcesses } from "../support/processes.mjs";
import { numericFiles } from "./lab.mjs";

const cwd = scratchFolder();
afterEach(stopProcesses);
const evaluate = ["evaluate", example("battery.csv"), "--replications", "100000"];

// It waits out elections, so only servers.mjs runs it.
it.runIf(process.env.CERTEQ_SLOW_TESTS)(
  "writes the bytes of a local run when one of three servers is killed",
  async () => {
    const hosts = (await freePorts(3)).map((port) => `127.0.0.1:${port}`);
    const files = await certeqJson(["cluster", "init", ...hosts], { cwd });
    const servers = await Promise.all(files.servers.map(({ folder }) => startServerIn(join(cwd, folder))));
    const settings = ["--nats-env", join(files.client, "cluster.env")];
    const start = (...args: string[]) => startProcess([process.execPath, bin, ...args, ...settings], { cwd });
    const worker = start("worker", "--threads", "1");
    const run = start(...evaluate, "--out", "there");
    await run.says(/is on the cluster/);
    const status = () => certeqJson(["status", ...settings], { cwd });
    await expect.poll(async () => (await status()).runs[0]?.finished, { timeout: 120_000 }).toBeGreaterThan(0);

    // With the worker held still, the run cannot end first.
    worker.child.kill("SIGSTOP");
    expect(run.child.exitCode).toBe(null);
    const leader = servers.find(({ stderr }) => /new stream leader for '\S+ > certeq-tasks/.test(stderr));
    await leader.stop("SIGKILL");
    worker.child.kill("SIGCONT");
    expect(await run.exited, run.stderr).toBe(0);
    await certeqJson([...evaluate, "--threads", "1", "--out", "here"], { cwd });
    expect(numericFiles(join(cwd, "there"))).toEqual(numericFiles(join(cwd, "here")));
  },
  600_000,
);
