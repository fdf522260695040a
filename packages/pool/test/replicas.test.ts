import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { runAll } from "@certeq/task";
import { jetstreamManager } from "@nats-io/jetstream";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../../test/support/cli.ts";
import { freePorts, startServerIn } from "../../../test/support/processes.mjs";
import { dial } from "../src/nats/dial.ts";
import { clusterSettings, initCluster } from "../src/nats/index.ts";
import { pick, ramp, traced } from "./fixtures/tasks.ts";
import { clientsOf, newTrace, range } from "./support.ts";

const scratch = scratchFolder();
/** Long enough for several elections on a busy machine. */
const PATIENCE = { timeout: 170_000, interval: 100 };
const data = Float64Array.from({ length: 200_000 }, (_, index) => index);

/** Three servers as `initCluster` sets them up. */
async function threeServers() {
  const hosts = (await freePorts(3)).map((port) => `127.0.0.1:${port}`);
  const files = await initCluster({ hosts, folder: mkdtempSync(join(scratch, "three-")) });
  const servers = [];
  async function start(at: number) {
    const server = await startServerIn(files.servers[at].folder);
    servers[at] = server;
    onTestFinished(() => server.stop("SIGKILL"));
  }
  await Promise.all(range(3).map(start));
  const options = { ...clusterSettings(join(files.client, "cluster.env")), deadlineSeconds: 2, version: "1.0" };
  const { nats } = await dial(options, { maxReconnectAttempts: -1 });
  onTestFinished(() => nats.close());
  const { streams } = await jetstreamManager(nats, { checkAPI: false, timeout: 2000 });
  const eventually = (request) => vi.waitUntil(() => request().catch(() => false), PATIENCE);
  let probes = 0;
  const probe = () => streams.add({ name: `probe-${++probes}`, num_replicas: 3 });
  await eventually(probe);
  return {
    ...clientsOf(options),
    hosts,
    start,
    kill: (at: number) => servers[at].stop("SIGKILL"),
    keepOneCopy: (name: string) => eventually(() => streams.update(name, { num_replicas: 1 })),
    /** Which server leads the stream whose name starts so, and how many copies the stream has. */
    async find(prefix: string) {
      const { cluster, config } = await eventually(async () =>
        (await streams.list().next()).find((stream) => stream.config.name.startsWith(prefix) && stream.cluster.leader),
      );
      return {
        leader: Number(cluster.leader.replace("certeq-", "")) - 1,
        replicas: config.num_replicas,
        name: config.name,
        peers: cluster.replicas,
      };
    },
  };
}

/** Strikes while a worker is in the middle of a task, and others with large inputs and results are waiting. */
async function expectToSurvive(executor, strike) {
  const { input, starts, gate, open } = newTrace();
  const inputs = range(6).map((value) => input(value, value > 0 ? { gate } : {}));
  const results = Promise.all([
    runAll(traced, inputs, { executor }),
    executor.run(pick, { data, index: 7 }),
    executor.run(ramp, 4e5).then((values) => values.at(-1)),
  ]);
  await vi.waitUntil(() => starts().length >= 2, PATIENCE);
  await strike();
  open();
  expect(await results).toEqual([[0, 2, 4, 6, 8, 10], 7, 399_999]);
}

it("finishes a run when the server that leads its queue is killed, and starts another on the two left", async () => {
  const cluster = await threeServers();
  const executor = await cluster.executor();
  const [queue, objects] = await Promise.all(["certeq-tasks", "OBJ_certeq"].map(cluster.find));
  expect([queue.replicas, objects.replicas]).toEqual([3, 3]);
  // This worker is told of the doomed server alone, and must learn of the others from it.
  await cluster.worker({ url: `tls://${cluster.hosts[queue.leader]}` });
  await expectToSurvive(executor, () => cluster.kill(queue.leader));
  await executor.close();
  expect(await (await cluster.executor()).run(pick, { data, index: 9 })).toBe(9);
});

// These wait out several elections, so only test/cluster/servers.mjs runs them.
const slow = it.runIf(process.env.CERTEQ_SLOW_TESTS);

slow(
  "finishes a run while each server in turn is killed and comes back empty",
  async () => {
    const cluster = await threeServers();
    const [executor] = await Promise.all([cluster.executor(), cluster.worker()]);
    for (const at of [0, 1, 2]) {
      await expectToSurvive(executor, () => cluster.kill(at));
      await cluster.start(at);
    }
  },
  600_000,
);

slow.each(["certeq-tasks", "OBJ_certeq"])(
  "moves %s off a lost server that had its only copy",
  async (prefix) => {
    const cluster = await threeServers();
    const [executor] = await Promise.all([cluster.executor(), cluster.worker()]);
    // As when a server was down at the start of the run.
    await cluster.keepOneCopy((await cluster.find(prefix)).name);
    await vi.waitUntil(async () => !(await cluster.find(prefix)).peers?.length, PATIENCE);
    const { leader } = await cluster.find(prefix);
    await expectToSurvive(executor, () => cluster.kill(leader));
  },
  600_000,
);
