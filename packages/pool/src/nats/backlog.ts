import { setMaxListeners } from "node:events";

/** A job should take about this long, so that its cost to the coordinator and server is small beside its work. */
const JOB_SECONDS = 0.5;
const MOST_JOB_BYTES = 2 ** 20;
const MOST_CALLS = 128;
/** The weight of the latest job in a task's running cost. */
const RECENCY = 0.3;

/** One call of `run`. */
export interface Call {
  readonly task: string;
  readonly input: unknown;
  failures: number;
  /** Finished, failed or aborted. */
  settled: boolean;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

/** The calls that have no result yet. It cuts those not yet sent into batches, by what their task has cost so far. */
export class Backlog {
  readonly #unfinished = new Set<Call>();
  readonly #unsent = new Set<Call>();
  /** For each task, the share of a whole job that one call takes. */
  readonly #shares = new Map<string, number>();
  #latestTask = "";
  #closed: Error | undefined;
  finished = 0;

  get unfinished(): number {
    return this.#unfinished.size;
  }

  /** How many calls of the task now in use make a job. */
  get batchSize(): number {
    return this.#batchSize(this.#latestTask);
  }

  add(task: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw this.#closed;
      const abort = (): void => call.reject(signal?.reason);
      const settle = (finish: (value: unknown) => void) => (value: unknown) => {
        call.settled = true;
        this.#unfinished.delete(call);
        this.#unsent.delete(call);
        signal?.removeEventListener("abort", abort);
        finish(value);
      };
      const call: Call = { task, input, failures: 0, settled: false, resolve: settle(resolve), reject: settle(reject) };
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", abort);
      this.#latestTask = task;
      this.#unfinished.add(call);
      this.#unsent.add(call);
    });
  }

  putBack(calls: readonly Call[]): void {
    for (const call of calls) if (!call.settled) this.#unsent.add(call);
  }

  /** The next calls of one task; none if all are sent. A batch is never so large that it leaves threads idle. */
  takeBatch(threads: number): Call[] {
    const batch: Call[] = [];
    const fairShare = Math.ceil(this.unfinished / (4 * Math.max(1, threads)));
    for (const call of this.#unsent) {
      if (batch.length > 0 && call.task !== batch[0].task) break;
      this.#unsent.delete(call);
      if (batch.push(call) >= Math.min(fairShare, this.#batchSize(call.task))) break;
    }
    return batch;
  }

  /** Learns from a finished job. */
  record(task: string, calls: number, seconds: number, bytes: number): void {
    if (calls === 0) return;
    this.finished += calls;
    const share = Math.max(seconds / JOB_SECONDS, bytes / MOST_JOB_BYTES) / calls;
    this.#shares.set(task, RECENCY * share + (1 - RECENCY) * (this.#shares.get(task) ?? share));
  }

  /** Fails every unfinished call, and every later one. */
  close(reason: Error): void {
    this.#closed ??= reason;
    for (const call of this.#unfinished) call.reject(reason);
  }

  #batchSize(task: string): number {
    return Math.max(1, Math.min(MOST_CALLS, Math.round(1 / (this.#shares.get(task) ?? 1))));
  }
}
