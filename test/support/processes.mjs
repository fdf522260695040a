// Real servers and processes for the cluster's tests, benchmark and partition check. Plain JavaScript, so that Node runs it.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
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
  writeFileSync(config, `${storage}\n${settings ?? `authorization { token: "${token}" }`}`);
  const server = {
    token,
    port: -1,
    /** Starts it again on the same port, after `kill`. */
    async start() {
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
