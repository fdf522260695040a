import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import type { Progress } from "@certeq/task";
import { toFailure } from "../failure.ts";
import type { OpenExecutor } from "../threads.ts";
import { onThisNode } from "../version.ts";
import { abandonedRuns, removeRun } from "./cleanup.ts";
import { BEATS_PER_DEADLINE, openConnection, within } from "./connection.ts";
import { Dispatcher } from "./dispatcher.ts";
import type { ClusterOptions } from "./options.ts";
import { jobResult, type RunStatus, read, SUBJECTS, workerStatus, write } from "./protocol.ts";
import { Roster } from "./roster.ts";
import { ELECTION_MS, outOfRoom, patiently } from "./streams.ts";

export interface NatsOptions extends ClusterOptions {
  /** Names the code of the tasks. Only workers of this version, on this major version of Node, serve the run. */
  version: string;
  /** What the cluster's status calls the run. */
  label?: string;
}

export interface NatsExecutor extends OpenExecutor {
  /** What `cancelRun` takes. */
  readonly id: string;
  /** Shows the run's progress in the cluster's status. */
  onProgress(progress: Progress): void;
}

/** Starts a run on a cluster. Closing it removes all of the run from the server. */
export async function natsExecutor(options: NatsOptions): Promise<NatsExecutor> {
  const { label = "run" } = options;
  const version = onThisNode(options.version);
  const connection = await openConnection(options);
  const { address, log } = connection;
  const id = randomBytes(5).toString("hex");
  const started = performance.now();
  const roster = new Roster(version, log);
  const dispatcher = new Dispatcher(connection, id, version, roster);
  const { backlog } = dispatcher;
  let progress: Progress | undefined;
  let timer: NodeJS.Timeout | undefined;
  let checking: Promise<void> | undefined;
  let failedChecks = 0;
  let failingSince: number | undefined;
  let ending: Promise<void> | undefined;

  function heartbeat(): Uint8Array {
    const { finished, unfinished } = backlog;
    const seconds = (performance.now() - started) / 1000;
    const identity = { kind: "run", id, label, host: hostname(), version } as const;
    const seeking = roster.threads === 0;
    return write({ ...identity, seconds, finished, unfinished, progress, seeking } satisfies RunStatus);
  }

  /** Streams that fail for longer than any election are beyond repair. The next check makes them anew. */
  async function giveUpStreams(): Promise<void> {
    // The deletion takes effect even when no server is left to confirm it.
    await Promise.allSettled(dispatcher.streams.map((name) => connection.manager.streams.delete(name)));
    failingSince = undefined;
  }

  async function check(): Promise<void> {
    try {
      await dispatcher.reconcile();
      [failedChecks, failingSince] = [0, undefined];
    } catch (error) {
      const lasting = outOfRoom(error);
      if (lasting) backlog.close(lasting);
      if (++failedChecks === BEATS_PER_DEADLINE)
        log(`JetStream is failing: ${toFailure(error).message}. Still trying.`);
      failingSince ??= performance.now();
      if (connection.clustered && performance.now() - failingSince > ELECTION_MS) await giveUpStreams();
    }
    connection.announce(SUBJECTS.runs, heartbeat());
    checking = undefined;
  }

  function beat(): void {
    if (!connection.online) {
      failingSince = undefined;
      return;
    }
    roster.beat(backlog.unfinished > 0, address);
    checking ??= check();
  }

  async function clear(reason: Error): Promise<void> {
    clearInterval(timer);
    const quiet = Promise.all([dispatcher.stop(reason), checking]);
    try {
      if (!connection.online) throw new Error("it is out of reach");
      await within(connection.deadlineMs, quiet);
      await removeRun(connection, id);
    } catch (error) {
      log(`Could not clear run ${id} from the server (${toFailure(error).message}). A worker or the next run will.`);
    }
  }

  function end(reason: Error): Promise<void> {
    ending ??= clear(reason);
    return ending;
  }

  connection.listen(SUBJECTS.workers, ({ data }) => {
    const worker = read(workerStatus, data);
    if (worker) roster.hear(worker);
  });
  connection.listen(SUBJECTS.rollCall, (message) => ending || message.respond(heartbeat()));
  connection.listen(SUBJECTS.coordinator(id, "ping"), (message) => message.respond());
  connection.listen(SUBJECTS.coordinator(id, "result"), (message) => {
    const result = read(jobResult, message.data);
    if (!result) return;
    // While results come, the streams are sound enough.
    [failedChecks, failingSince] = [0, undefined];
    void dispatcher.receive(result);
    message.respond();
  });
  connection.listen(SUBJECTS.coordinator(id, "cancel"), (message) => {
    void end(new Error(`Run ${id} was cancelled.`)).then(() => connection.online && message.respond());
  });
  void connection.lost.then((reason) => backlog.close(reason));

  try {
    // Another run that is ending may also take the queue away just as this one makes it.
    await patiently(connection, async () => {
      // Clears what crashed coordinators left, such as an earlier attempt at this same command.
      for (const run of await abandonedRuns(connection)) await removeRun(connection, run);
      await dispatcher.reconcile();
    });
  } catch (error) {
    await connection.close();
    throw error;
  }
  connection.announce(SUBJECTS.runs, heartbeat());
  timer = setInterval(beat, connection.beatMs);

  return {
    id,
    get capacity(): number {
      return Math.max(1, roster.threads) * backlog.batchSize;
    },
    run: (task, input, signal) => dispatcher.submit(task.name, input, signal) as Promise<ReturnType<typeof task.run>>,
    onProgress(latest: Progress): void {
      progress = latest;
    },
    async close(): Promise<void> {
      await end(new Error("The executor is closed."));
      await connection.close();
    },
  };
}
