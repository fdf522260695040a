import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { build } from "esbuild";
import { afterAll, onTestFinished, vi } from "vitest";
import { root } from "../../../test/support/cli.ts";
import { startProcess, startServer } from "../../../test/support/processes.mjs";
import { natsExecutor } from "../src/nats/index.ts";

// Threads and processes need JavaScript, in a folder from which piscina can be found.
mkdirSync(join(root, ".cache"), { recursive: true });
export const built = mkdtempSync(join(root, ".cache/pool-"));
afterAll(() => rmSync(built, { recursive: true }));
await build({
  entryPoints: [fileURLToPath(new URL("fixtures/*.ts", import.meta.url))],
  outdir: built,
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["piscina"],
  banner: { js: 'import { createRequire as r } from "node:module"; const require = r(import.meta.url);' },
});
export const tasks = pathToFileURL(join(built, "tasks.js"));

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 50 });
export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Inputs of the traced task, and what its trace shows. */
export function newTrace() {
  const trace = join(mkdtempSync(join(built, "trace-")), "starts");
  const lines = () => (existsSync(trace) ? readFileSync(trace, "utf8").split("\n").slice(0, -1) : []);
  return {
    /** A task that is given the gate waits until it is open. */
    gate: `${trace}-gate`,
    open: () => writeFileSync(`${trace}-gate`, ""),
    input: (value: number, more = {}) => ({ trace, value, ms: 0, ...more }),
    starts: () => lines().map((line) => ({ pid: Number(line.split(" ")[0]), value: Number(line.split(" ")[1]) })),
  };
}

/** Starts workers and runs with these options. All of them are stopped when the test ends. */
export function clientsOf(options) {
  const logs: string[] = [];
  const node = (script: string, ...args: unknown[]) => {
    const started = startProcess([process.execPath, join(built, script), ...args.map((arg) => JSON.stringify(arg))]);
    onTestFinished(() => started.stop("SIGKILL"));
    return started;
  };
  return {
    logs,
    coordinator: (inputs: unknown[]) => node("coordinator.js", options, inputs),
    async worker(more = {}) {
      const worker = node("worker.js", { ...options, threads: 1, ...more });
      await worker.says(/is serving/);
      return worker;
    },
    async executor(more = {}) {
      const executor = await natsExecutor({ ...options, log: (line) => logs.push(line), ...more });
      onTestFinished(() => executor.close());
      return executor;
    },
  };
}

/** A server for one test, with a short deadline. */
export async function newCluster({ deadlineSeconds = 2, ...serverOptions } = {}) {
  const server = await startServer(serverOptions);
  onTestFinished(() => server.remove());
  const options = { url: server.url, credentials: { token: server.token }, deadlineSeconds, version: "1.0" };
  async function client() {
    const nats = await connect({ servers: server.url, token: server.token });
    onTestFinished(() => nats.close());
    return nats;
  }
  return {
    ...clientsOf(options),
    server,
    options,
    client,
    /** All that JetStream holds. */
    async streams() {
      const nats = await client();
      const streams = await (await jetstreamManager(nats)).streams.list().next();
      await nats.close();
      return streams.map(({ config, state }) => ({ name: config.name, ...state }));
    },
  };
}
