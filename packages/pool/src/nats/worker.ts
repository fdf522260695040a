import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type ThreadOptions, threadExecutor } from "../threads.ts";
import { onThisNode } from "../version.ts";
import { abandonedRuns, removeRun } from "./cleanup.ts";
import { BEATS_PER_DEADLINE, type Connection, openConnection, within } from "./connection.ts";
import { JobRunner } from "./job-runner.ts";
import type { ClusterOptions } from "./options.ts";
import { read, runId, runStatus, SUBJECTS, type WorkerStatus, write } from "./protocol.ts";
import { Puller } from "./puller.ts";

export interface WorkerOptions extends ClusterOptions, ThreadOptions {
  /** Names the code of the tasks. Runs of any other version, or major version of Node, are refused. */
  version: string;
  /** Asks the worker to finish the tasks in hand, and leave. */
  signal?: AbortSignal;
  /** Leaves after this long without a task. Default: never. */
  idleSeconds?: number;
}

/** Removes each run whose coordinator was away at two looks in a row. Returns a function that stops it. */
function startJanitor(connection: Connection): () => void {
  let suspects: string[] = [];
  const look = async (): Promise<void> => {
    const earlier = suspects;
    suspects = [];
    suspects = await abandonedRuns(connection);
    for (const run of suspects.filter((suspect) => earlier.includes(suspect))) {
      await removeRun(connection, run);
      connection.log(`Cleared run ${run}, whose coordinator has gone.`);
    }
  };
  const timer = setInterval(() => look().catch(() => {}), 3 * connection.deadlineMs);
  return () => clearInterval(timer);
}

/** Serves tasks until the signal aborts, and resolves to the number that it finished. */
export async function runWorker(options: WorkerOptions): Promise<number> {
  const { signal, idleSeconds = Number.POSITIVE_INFINITY } = options;
  const version = onThisNode(options.version);
  const connection = await openConnection(options);
  const threads = threadExecutor(options);
  const runner = new JobRunner(connection, version, threads);
  const puller = new Puller(connection, version);
  const id = randomBytes(5).toString("hex");
  const refused = new Set<string>();
  let state: WorkerStatus["state"] = "serving";
  let lastBusy = performance.now();
  let lost: Error | undefined;
  let timer: NodeJS.Timeout | undefined;

  function heartbeat(): Uint8Array {
    const { busy, finished } = runner;
    const status = { id, host: hostname(), version, state, threads: threads.capacity, busy, finished };
    return write({ kind: "worker", ...status } satisfies WorkerStatus);
  }

  function beat(): void {
    runner.keepAlive();
    connection.announce(SUBJECTS.workers, heartbeat());
    clearTimeout(timer);
    timer = setTimeout(beat, puller.deadlineMs / BEATS_PER_DEADLINE);
    if (runner.busy === 0 && performance.now() - lastBusy > 1000 * idleSeconds) drain();
  }

  function hearRun(bytes: Uint8Array): void {
    const run = read(runStatus, bytes);
    if (!run) return;
    if (run.seeking) connection.announce(SUBJECTS.workers, heartbeat());
    if (run.version === version) puller.wake();
    else if (!refused.has(run.id)) {
      refused.add(run.id);
      connection.log(`Refusing run ${run.id}: it has version ${run.version}, and this worker has ${version}.`);
    }
  }

  function drain(): void {
    if (state !== "serving") return;
    connection.log("Draining: finishing the tasks in hand.");
    state = "draining";
    runner.draining = true;
    puller.stop();
    beat();
  }

  async function serveOneThread(): Promise<void> {
    for (let message = await puller.next(); message; message = await puller.next()) {
      const sound = await runner.take(message);
      lastBusy = performance.now();
      // In case the fault is this machine's, others get the first chance at the retry.
      if (!sound) await sleep(connection.beatMs / 4);
    }
  }

  const stopJanitor = startJanitor(connection);
  try {
    // A worker that cannot load its tasks must fail here, not fail other people's runs.
    await threads.warm();
    connection.listen(SUBJECTS.runs, ({ data }) => hearRun(data));
    connection.listen(SUBJECTS.rollCall, (message) => message.respond(heartbeat()));
    connection.listen(SUBJECTS.ended, ({ data }) => {
      const run = read(runId, data);
      if (run) runner.abandon(run);
    });
    void connection.lost.then((reason) => {
      lost = reason;
      puller.stop();
      runner.abandon();
    });
    beat();
    connection.log(`Worker ${id} is serving ${connection.address} (threads: ${threads.capacity}, version ${version}).`);
    if (signal?.aborted) drain();
    signal?.addEventListener("abort", drain);
    await Promise.all(Array.from({ length: threads.capacity }, serveOneThread));
    await within(connection.deadlineMs, runner.delivered()).catch(() => runner.abandon());
    if (lost) throw lost;
    return runner.finished;
  } finally {
    signal?.removeEventListener("abort", drain);
    stopJanitor();
    clearTimeout(timer);
    state = "gone";
    connection.announce(SUBJECTS.workers, heartbeat());
    await Promise.all([connection.close(), threads.close()]);
  }
}
