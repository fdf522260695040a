import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Failure, toFailure } from "../failure.ts";
import { nobodyListens } from "./cleanup.ts";
import { BEATS_PER_DEADLINE, type Connection } from "./connection.ts";
import { RunObjects } from "./objects.ts";
import { type Job, type JobResult, type Piece, SUBJECTS, write } from "./protocol.ts";
import { outOfRoom } from "./streams.ts";

/** A coordinator that is away longer than this has crashed, or will ask again. */
const PATIENCE_BEATS = 6 * BEATS_PER_DEADLINE;
const MOST_ERROR_CHARACTERS = 4000;

export interface Work {
  /** A message of `values`. */
  outputs: Uint8Array;
  seconds: number;
  failure?: Failure;
}

export function failedWork(error: unknown): Work {
  return { outputs: write([]), seconds: 0, failure: toFailure(error) };
}

/** An error must fit in a message, whatever the task put in it. */
function shortened({ name, message, stack }: Failure): Failure {
  return { name, message: message.slice(0, MOST_ERROR_CHARACTERS), stack: stack?.slice(0, MOST_ERROR_CHARACTERS) };
}

/**
 * Offers a result until the coordinator has it or `unwanted` says to stop. While the server is out of reach
 * the result is kept, however long that lasts.
 */
export async function deliver(connection: Connection, job: Job, work: Work, unwanted: () => boolean): Promise<void> {
  const objects = new RunObjects(connection, job.run);
  const { outputs, seconds, failure } = work;
  let body: Piece = outputs;
  for (let absences = 0; absences < PATIENCE_BEATS && !unwanted(); await sleep(connection.beatMs)) {
    if (!connection.online) continue;
    try {
      if (typeof body !== "string" && body.length > objects.messageLimit) {
        const name = randomUUID();
        await objects.put(name, body);
        body = name;
      }
      const result: JobResult = { id: job.id, seconds, body, failure: failure && shortened(failure) };
      const subject = SUBJECTS.coordinator(job.run, "result");
      await connection.nats.request(subject, write(result), { timeout: connection.deadlineMs });
      return;
    } catch (error) {
      const lasting = outOfRoom(error);
      if (lasting) return deliver(connection, job, failedWork(lasting), unwanted);
      // A busy coordinator is worth more patience than an absent one; each of its timeouts takes a deadline.
      absences += nobodyListens(error) ? 2 : 1;
    }
  }
}
