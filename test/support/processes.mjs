// Real servers and processes for the cluster's tests, benchmark and partition check. Plain JavaScript, so that Node runs it.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { natsServerPath } from "../../scripts/nats-server.mjs";

const running = new Set();

/** Kills what `startProcess` started and is still running. */
export async function stopProcesses() {
  await Promise.all([...running].map((started) => started.stop("SIGKILL")));
}
process.on("exit", () => void stopProcesses());

/** Starts a program with none of the user's own NATS settings. */
export function startProcess([command, ...args], { env, cwd } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("NATS_"));
  const child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const started = {
    child,
    stdout: "",
    stderr: "",
    /** Resolves to the exit status. */
    exited: new Promise((resolve) => child.on("close", resolve)).finally(() => running.delete(started)),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return started.exited;
    },
    /** Resolves to the match once standard error has one, and rejects if the process ends first. */
    says: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => pattern.test(started.stderr) && resolve(pattern.exec(started.stderr));
        look();
        child.stderr.on("data", look);
        started.exited.then(() => reject(new Error(`Ended without saying ${pattern}:\n${started.stderr}`)));
      }),
  };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      started[name] += text;
    });
  }
  running.add(started);
  return started;
}

/** A nats-server with JetStream, on a free port of loopback. It wants a token, unless `settings` say otherwise. */
export async function startServer({ settings, host = "127.0.0.1", jetstream = "", prefix = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "certeq-nats-"));
  const token = `t${randomBytes(16).toString("hex")}`;
  const config = join(folder, "nats.conf");
  const storage = jetstream === false ? "" : `jetstream { store_dir: ${JSON.stringify(folder)}\n${jetstream} }`;
  const server = {
    token,
    port: -1,
    /** Starts it again on the same port, after `kill`, with the same settings or with others. */
    async start(own = settings ?? `authorization { token: "${token}" }`) {
      writeFileSync(config, `${storage}\n${own}`);
      server.process = startProcess([...prefix, natsServerPath(), "-c", config, "-a", host, "-p", `${server.port}`]);
      [, server.port] = await server.process.says(/client connections on \S+:(\d+)[\s\S]*Server is ready/);
      server.url = `nats://${host}:${server.port}`;
    },
    kill: () => server.process.stop("SIGKILL"),
    async remove() {
      await server.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}

/** A server as `certeq cluster init` says to start it. */
export async function startServerIn(folder, prefix = []) {
  const server = startProcess([...prefix, natsServerPath(), "--config", "nats.conf"], { cwd: folder });
  await server.says(/Server is ready/);
  return server;
}

const isFree = (port) =>
  new Promise((resolve) => {
    const probe = createServer().on("error", () => resolve(false));
    probe.listen(port, "127.0.0.1", () => probe.close(() => resolve(true)));
  });

/** Ports of loopback for configurations that must name theirs. They lie below those that the system hands out. */
export async function freePorts(count) {
  const ports = new Set();
  while (ports.size < count) {
    // Clustered servers also take the port 2000 higher.
    const port = randomInt(20_000, 22_000);
    if ((await isFree(port)) && (await isFree(port + 2000))) ports.add(port);
  }
  return [...ports];
}

/** The release of the server that the tests run, as [2, 10]. */
export function serverVersion() {
  const [, major, minor] = /v(\d+)\.(\d+)/.exec(execFileSync(natsServerPath(), ["--version"], { encoding: "utf8" }));
  return [Number(major), Number(minor)];
}

/** Whether this user may make namespaces of their own, as on most Linux machines. */
export const canUnshare = spawnSync("unshare", ["--map-root-user", "--net", "--mount", "ip", "link"]).status === 0;

/**
 * Makes a namespace of a kind such as "--net", and runs a script in it. `prefix` starts a program there, and `root` is
 * its view of the files. It vanishes with its processes.
 */
export async function startNamespace(kind, script) {
  const holder = startProcess(["unshare", "--map-root-user", kind, "sh", "-ec", `${script}; echo ready >&2; exec cat`]);
  await holder.says(/ready/);
  const { pid } = holder.child;
  return {
    prefix: ["nsenter", `--target=${pid}`, "--user", "--preserve-credentials", kind],
    root: `/proc/${pid}/root`,
  };
}
