import { InputError } from "@certeq/task";
import * as z from "zod";
import { nobodyListens, removeRun, storedRuns } from "./cleanup.ts";
import { type Connection, openConnection } from "./connection.ts";
import type { ClusterOptions } from "./options.ts";
import { type RunStatus, read, runId, runStatus, SUBJECTS, type WorkerStatus, workerStatus } from "./protocol.ts";
import { patiently } from "./streams.ts";

const ROLL_CALL_MS = 700;
const answer = z.discriminatedUnion("kind", [workerStatus, runStatus]);

export interface ClusterStatus {
  workers: Omit<WorkerStatus, "kind">[];
  runs: Omit<RunStatus, "kind" | "seeking">[];
  /** Runs on the server whose coordinator did not answer: it is busy, cut off or dead. */
  silentRuns: string[];
}

async function using<Value>(options: ClusterOptions, use: (connection: Connection) => Promise<Value>): Promise<Value> {
  const connection = await openConnection(options);
  return use(connection).finally(() => connection.close());
}

/** Asks every worker and run to answer. */
export function clusterStatus(options: ClusterOptions): Promise<ClusterStatus> {
  return using(options, async (connection) => {
    const status: ClusterStatus = { workers: [], runs: [], silentRuns: [] };
    try {
      const replies = await connection.nats.requestMany(SUBJECTS.rollCall, undefined, { maxWait: ROLL_CALL_MS });
      for await (const { data } of replies) {
        const member = read(answer, data);
        if (member?.kind === "worker") {
          const { kind: _kind, ...worker } = member;
          status.workers.push(worker);
        } else if (member) {
          const { kind: _kind, seeking: _seeking, ...run } = member;
          status.runs.push(run);
        }
      }
    } catch (error) {
      if (!nobodyListens(error)) throw error;
    }
    status.workers.sort((a, b) => a.host.localeCompare(b.host) || a.id.localeCompare(b.id));
    status.runs.sort((a, b) => b.seconds - a.seconds);
    status.silentRuns = (await patiently(connection, () => storedRuns(connection))).filter(
      (run) => !status.runs.some(({ id }) => id === run),
    );
    return status;
  });
}

/** Ends a run and clears it from the server. Resolves to whether its coordinator confirmed. */
export function cancelRun(run: string, options: ClusterOptions): Promise<boolean> {
  return using(options, async (connection) => {
    const stored = await patiently(connection, () => storedRuns(connection));
    const confirmed =
      runId.safeParse(run).success &&
      (await connection.nats
        .request(SUBJECTS.coordinator(run, "cancel"), undefined, { timeout: connection.deadlineMs })
        .then(Boolean, () => false));
    if (confirmed) return true;
    if (!stored.includes(run)) {
      const known = stored.length > 0 ? `Its runs are ${stored.join(", ")}.` : "It has no runs.";
      throw new InputError(`There is no run ${JSON.stringify(run)} at ${connection.address}. ${known}`);
    }
    await removeRun(connection, run);
    return false;
  });
}
