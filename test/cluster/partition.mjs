// Runs commands between separate network namespaces, with every fault and with partitions that heal.
// Usage, on Linux after `npm run build`: node test/cluster/partition.mjs [COMMAND...]
// It needs no root, and touches only namespaces of its own, which vanish with it.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readlinkSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { natsServerPath } from "../../scripts/nats-server.mjs";
import { startProcess, stopProcesses } from "../support/processes.mjs";
import { COMMANDS, FAULTS, openLab } from "./lab.mjs";

const namespace = readlinkSync("/proc/self/ns/net");
if ([undefined, namespace].includes(process.env.CERTEQ_OUTER_NAMESPACE)) {
  // Fetched now, while there is still a network.
  natsServerPath();
  const env = { ...process.env, CERTEQ_OUTER_NAMESPACE: namespace };
  const { status, error } = spawnSync("unshare", ["--map-root-user", "--net", ...process.argv], {
    stdio: "inherit",
    env,
  });
  if (error) throw error;
  process.exit(status ?? 1);
}

const ip = (line, prefix = []) => execFileSync("env", [...prefix, "ip", ...line.split(" ")]);

// This namespace holds the server and a bridge. The coordinator and each worker get one of their own.
ip("link set dev lo up");
ip("link add name hub type bridge");
ip("address add 10.0.0.1/24 dev hub");
ip("link set dev hub up");
const prefixes = [];
for (const machine of [0, 1, 2]) {
  const holder = startProcess(["unshare", "--net", "sh", "-c", "echo ready >&2; exec cat"]);
  await holder.says(/ready/);
  const prefix = ["nsenter", `--target=${holder.child.pid}`, "--net"];
  ip(`link add name cable${machine} type veth peer name eth0 netns ${holder.child.pid}`);
  ip(`link set dev cable${machine} master hub up`);
  ip(`address add 10.0.0.${10 + machine}/24 dev eth0`, prefix);
  ip("link set dev eth0 up", prefix);
  prefixes.push(prefix);
}

/** Packets vanish, with no error at either end, until the process has noticed. Then it must find its way back. */
async function cutOff(machine, victim) {
  victim.stderr = "";
  ip(`link set dev cable${machine} nomaster`);
  await victim.says(/Lost the NATS server/);
  ip(`link set dev cable${machine} master hub`);
  await victim.says(/Connected to \S+ again/);
}

const faults = {
  ...FAULTS,
  "a worker cut off, then back": (lab) => cutOff(1, lab.workers[0]),
  "the coordinator cut off, then back": (_, run) => cutOff(0, run),
};

const cwd = mkdtempSync(join(tmpdir(), "certeq-partition-"));
const lab = await openLab(cwd, { host: "10.0.0.1", prefixes });
try {
  for (const command of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(COMMANDS)) {
    for (const [name, fault] of Object.entries(faults)) {
      console.log(`${command}, ${name}: the same ${(await lab.trial(command, fault)).join(", ")}`);
    }
  }
} finally {
  await lab.close();
  await stopProcesses();
  rmSync(cwd, { recursive: true });
}
