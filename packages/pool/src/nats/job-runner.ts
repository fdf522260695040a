import type { JsMsg } from "@nats-io/jetstream";
import { type Failure, fromFailure, toFailure } from "../failure.ts";
import type { ThreadExecutor } from "../threads.ts";
import type { Connection } from "./connection.ts";
import { deliver, failedWork, type Work } from "./delivery.ts";
import { Downloads, Unavailable } from "./downloads.ts";
import { RunObjects } from "./objects.ts";
import { DEADLY_TASK, type Job, job as jobSchema, read, write } from "./protocol.ts";

/** A job that has outlived this many workers is taken to be what kills them. */
const MOST_DELIVERIES = 5;
/** A batch that proves slow is cut short here, and the coordinator deals the rest out again. */
const MOST_BATCH_MS = 2000;

interface Held {
  message: JsMsg;
  run: string;
  unwanted: AbortController;
  delivered?: Promise<void>;
}

/** Takes a worker's jobs from arrival to acknowledgement, which comes only once the coordinator has the result. */
export class JobRunner {
  readonly #connection: Connection;
  readonly #version: string;
  readonly #threads: ThreadExecutor;
  readonly #downloads = new Downloads();
  readonly #held = new Set<Held>();
  draining = false;
  busy = 0;
  finished = 0;

  constructor(connection: Connection, version: string, threads: ThreadExecutor) {
    this.#connection = connection;
    this.#version = version;
    this.#threads = threads;
  }

  /** Resolves when the thread is free again, to false if a task failed. The result is delivered meanwhile. */
  async take(message: JsMsg): Promise<boolean> {
    const job = read(jobSchema, message.data);
    if (!job) {
      this.#connection.log("Refused a malformed job.");
      this.#whileOpen(() => message.term());
      return true;
    }
    const held: Held = { message, run: job.run, unwanted: new AbortController() };
    const { signal } = held.unwanted;
    this.#held.add(held);
    this.busy++;
    const work = await this.#work(job, message.info.deliveryCount, signal).catch((error: unknown) => {
      if (!(error instanceof Unavailable)) return failedWork(error);
      if (!signal.aborted) this.#connection.log(`Gave back a job of run ${job.run}: ${error.message}.`);
      return undefined;
    });
    this.busy--;
    const failure = signal.aborted ? undefined : work?.failure;
    if (failure) this.#connection.log(`Task ${job.task} of run ${job.run} failed: ${failure.message}`);
    held.delivered = this.#finish(held, job, work);
    return !failure;
  }

  /** Tells the server that the held jobs are still being worked on. */
  keepAlive(): void {
    for (const { message } of this.#held) this.#whileOpen(() => message.working());
  }

  /** Stops the tasks of one run, or of all. */
  abandon(run?: string): void {
    for (const held of this.#held) if (run === undefined || held.run === run) held.unwanted.abort();
  }

  async delivered(): Promise<void> {
    await Promise.all([...this.#held].map(({ delivered }) => delivered));
  }

  async #work(job: Job, deliveries: number, signal: AbortSignal): Promise<Work> {
    if (job.version !== this.#version) {
      throw new Error(`A worker of version ${this.#version} refuses a task of version ${job.version}.`);
    }
    if (deliveries > MOST_DELIVERIES) {
      const message = `Workers keep dying or freezing on a "${job.task}" task. They may be out of memory.`;
      throw fromFailure({ name: DEADLY_TASK, message });
    }
    const inputs = await this.#downloads.unpack(job.body, new RunObjects(this.#connection, job.run));
    const outputs: unknown[] = [];
    const started = performance.now();
    let failure: Failure | undefined;
    try {
      for (const input of inputs) {
        outputs.push(await this.#threads.call({ name: job.task, input }, signal));
        this.finished++;
        if (this.draining || performance.now() - started > MOST_BATCH_MS) break;
      }
    } catch (error) {
      failure = toFailure(error);
    }
    return { seconds: (performance.now() - started) / 1000, outputs: write(outputs), failure };
  }

  async #finish(held: Held, job: Job, work: Work | undefined): Promise<void> {
    if (work) await deliver(this.#connection, job, work, () => held.unwanted.signal.aborted);
    // Delivered or not, the job leaves the queue: a coordinator that still wants it sends it again.
    this.#whileOpen(() => held.message.ack());
    this.#held.delete(held);
  }

  #whileOpen(send: () => void): void {
    if (!this.#connection.nats.isClosed()) send();
  }
}
