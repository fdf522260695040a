// The cluster beside local threads, what a task costs the coordinator and the server, and a sweep's memory.
// Usage, on Linux after `npm run build`: node test/bench/cluster.mjs [evaluate|design|memory]...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/pnpm.mjs";
import { startProcess, startServer, stopProcesses } from "../support/processes.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

const battery = join(root, "examples/battery.csv");
const out = ["--out", join(scratch, "out"), "--force"];
const TICKS_PER_SECOND = 100;

/** Each job at a short size and at a long one. Their difference leaves out start-up and the report. */
const JOBS = {
  evaluate: [2, 600_000].map((count) => ["evaluate", battery, "--replications", count]),
  design: [1, 32].map((starts) => ["design", "--goal", "ce", "--pairs", 80, "--prizes", "0,15,30", "--starts", starts]),
};

function cpuOf(...processes) {
  const fields = processes.map(({ child }) => readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" "));
  return fields.reduce((total, own) => total + Number(own[13]) + Number(own[14]), 0) / TICKS_PER_SECOND;
}

async function benchCluster(name) {
  const server = await startServer();
  const settings = join(scratch, "cluster.env");
  writeFileSync(settings, `NATS_TOKEN=${server.token}\n`);
  const nats = ["--nats", server.url, "--nats-env", settings];
  const workers = [0, 1].map(() => startProcess([...certeq, "worker", "--threads", "1", ...nats]));
  await Promise.all(workers.map((worker) => worker.says(/is serving/)));
  const finished = () =>
    JSON.parse(measure([...certeq, "status", "--json", ...nats]).stdout).workers.reduce((n, w) => n + w.finished, 0);
  const [short, long] = JOBS[name].map((args) => {
    const before = { tasks: finished(), server: cpuOf(server.process), workers: cpuOf(...workers) };
    const { cpu, wall } = measure([...certeq, ...args, ...out, ...nats]);
    const used = { server: cpuOf(server.process) - before.server, workers: cpuOf(...workers) - before.workers };
    return { wall, coordinator: cpu, ...used, tasks: finished() - before.tasks };
  });
  await stopProcesses();
  await server.remove();
  const local = measure([...certeq, ...JOBS[name][1], ...out, "--threads", 2]);

  const cpu = long.coordinator + long.server + long.workers;
  const percent = (share) => `${Math.round(100 * share)}%`;
  const perTask = (part) => (1000 * (long[part] - short[part])) / (long.tasks - short.tasks);
  console.log(`${JOBS[name][1].join(" ")}: ${long.tasks} tasks`);
  console.log(
    `  two threads: ${local.wall} s, ${local.cpu} CPU s. Two workers: ${long.wall} s, ${cpu.toFixed(2)} CPU s`,
  );
  console.log(
    `  speed of the workers: ${percent(local.wall / long.wall)} by the clock, ${percent(local.cpu / cpu)} by CPU`,
  );
  for (const part of ["workers", "coordinator", "server"]) {
    const cores =
      part === "workers" ? "" : `, so one core of it feeds ${Math.round(perTask("workers") / perTask(part))}`;
    console.log(`  a task costs the ${part} ${perTask(part).toFixed(2)} ms${cores}`);
  }
}

function benchMemory() {
  for (const replications of [100_000, 1_000_000]) {
    const file = join(scratch, "sweep.yaml");
    writeFileSync(file, JSON.stringify({ batteries: battery, replications }));
    const { memory, cpu } = measure([...certeq, "sweep", file, "--threads", 2, ...out]);
    console.log(`sweep of ${replications} replications: ${memory} MiB, ${cpu} CPU s`);
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(JOBS), "memory"]) {
  if (name === "memory") benchMemory();
  else await benchCluster(name);
}
