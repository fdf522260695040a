// Everything that coordinators and workers say to each other. No message holds code.
import * as z from "zod";
import { decode, encode, join, split } from "../codec.ts";
import { failureSchema } from "../failure.ts";

const FORMAT = 1;

/** Run ids go into subjects and bucket names, so they are never free text. */
export const runId = z.string().regex(/^[0-9a-f]{10}$/);
const count = z.int().nonnegative();

export const SUBJECTS = {
  /** Workers' heartbeats. */
  workers: "certeq.workers",
  /** Coordinators' heartbeats. */
  runs: "certeq.runs",
  /** The id of a run whose tasks are no longer wanted. */
  ended: "certeq.ended",
  /** Every worker and coordinator answers with its heartbeat. */
  rollCall: "certeq.roll-call",
  coordinator: (run: string, request: "result" | "cancel" | "ping"): string => `certeq.run.${run}.${request}`,
};

export const workerStatus = z.object({
  kind: z.literal("worker"),
  id: z.string(),
  host: z.string(),
  version: z.string(),
  state: z.enum(["serving", "draining", "gone"]),
  threads: count,
  busy: count,
  finished: count,
});
export type WorkerStatus = z.infer<typeof workerStatus>;

export const runStatus = z.object({
  kind: z.literal("run"),
  id: runId,
  label: z.string(),
  host: z.string(),
  version: z.string(),
  seconds: z.number(),
  finished: count,
  unfinished: count,
  progress: z.object({ stage: z.string(), done: z.number(), total: z.number() }).optional(),
  /** The run knows of no worker, and asks them to answer at once. */
  seeking: z.boolean(),
});
export type RunStatus = z.infer<typeof runStatus>;

/** Bytes, or the name under which the run's object store holds them. */
const piece: z.ZodType<Piece> = z.union([z.instanceof(Uint8Array), z.string().regex(/^[0-9a-f-]{36,64}$/)]);
export type Piece = Uint8Array | string;
export const pieces = z.array(z.array(piece).min(1));

/** A batch of calls of one task. The body is a message of `pieces`: the encoded parts of each input. */
export const job = z.object({ version: z.string(), run: runId, id: count, task: z.string(), body: piece });
export type Job = z.infer<typeof job>;

/** The body is a message of `values`: the first calls' outputs. A failure belongs to the call after those. */
export const jobResult = z.object({
  id: count,
  seconds: z.number().nonnegative(),
  body: piece,
  failure: failureSchema.optional(),
});
export type JobResult = z.infer<typeof jobResult>;

/** The name of the failure of a job that workers do not survive. */
export const DEADLY_TASK = "DeadlyTaskError";

export const values = z.array(z.unknown());

export function write(message: unknown): Uint8Array {
  return join(encode([FORMAT, message]));
}

/** Undefined for anything but a well-formed message of this format. */
export function read<Message>(schema: z.ZodType<Message>, bytes: Uint8Array): Message | undefined {
  try {
    const [format, message] = values.parse(decode(split(bytes)));
    return format === FORMAT ? schema.parse(message) : undefined;
  } catch {
    return undefined;
  }
}
