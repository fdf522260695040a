import { NoRespondersError, RequestError } from "@nats-io/transport-node";
import type { Connection } from "./connection.ts";
import { BUCKET_PREFIX } from "./objects.ts";
import { runId, SUBJECTS, write } from "./protocol.ts";
import { deleteJobs, jobSubjects, QUEUE_PREFIX } from "./queue.ts";
import { unlessMissing } from "./streams.ts";

/** JetStream keeps each object store in a stream of this name. */
const STORE_PREFIX = `OBJ_${BUCKET_PREFIX}`;

async function streamsNamed({ manager }: Connection, prefix: string): Promise<string[]> {
  const names: string[] = [];
  for await (const name of manager.streams.names()) if (name.startsWith(prefix)) names.push(name);
  return names;
}

/** The runs that have anything on the server. */
export async function storedRuns(connection: Connection): Promise<string[]> {
  const stores = await streamsNamed(connection, STORE_PREFIX);
  return stores.map((name) => name.slice(STORE_PREFIX.length)).filter((run) => runId.safeParse(run).success);
}

/** True if nobody listens. A coordinator that is merely busy times out instead. */
export const nobodyListens = (error: unknown): boolean =>
  error instanceof NoRespondersError || (error instanceof RequestError && error.isNoResponders());

/** Stored runs whose coordinator is not connected. */
export async function abandonedRuns(connection: Connection): Promise<string[]> {
  const runs = await storedRuns(connection);
  const ask = (run: string): Promise<boolean> =>
    connection.nats
      .request(SUBJECTS.coordinator(run, "ping"), undefined, { timeout: connection.beatMs })
      .then(() => false, nobodyListens);
  const abandoned = await Promise.all(runs.map(ask));
  return runs.filter((_, index) => abandoned[index]);
}

/**
 * Stops a run's tasks and deletes its jobs and objects; the last run takes the queues with it.
 * A mistake here costs only time, since a living coordinator puts back what it misses.
 */
export async function removeRun(connection: Connection, run: string): Promise<void> {
  const { streams } = connection.manager;
  const queues = await streamsNamed(connection, QUEUE_PREFIX);
  // Several processes may clear the same run at once.
  await streams.delete(STORE_PREFIX + run).catch(unlessMissing);
  const last = (await storedRuns(connection)).length === 0;
  const clear = async (queue: string): Promise<unknown> =>
    last ? streams.delete(queue) : deleteJobs(connection, queue, await jobSubjects(connection, queue, run));
  for (const queue of queues) await clear(queue).catch(unlessMissing);
  // Only now, or the freed threads would start on the run's next jobs.
  connection.announce(SUBJECTS.ended, write(run));
}
