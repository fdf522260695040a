import type { Parts } from "../codec.ts";
import { fromFailure } from "../failure.ts";
import { encodeInput, holding } from "../inputs.ts";
import { Backlog, type Call } from "./backlog.ts";
import type { Connection } from "./connection.ts";
import { RunObjects } from "./objects.ts";
import { DEADLY_TASK, type Job, type JobResult, read, values, write } from "./protocol.ts";
import { Queue } from "./queue.ts";
import type { Roster } from "./roster.ts";
import { outOfRoom } from "./streams.ts";
import { Uploads } from "./uploads.ts";

/** A task that fails this often ends with its error. Once may be the fault of a machine. */
const MOST_FAILURES = 3;
const FINAL_ERRORS = ["InputError", DEADLY_TASK];
/** Jobs sent at once. More would time out on a slow link. */
const SEND_WINDOW = 32;

interface OpenJob {
  readonly id: number;
  readonly calls: readonly Call[];
  readonly objects: Set<string>;
  /** Only a queued job ought to be on the server. */
  state: "sending" | "queued" | "receiving";
}

/** Sends a run's calls as jobs, and settles them from results. A job stays open here until its first result. */
export class Dispatcher {
  readonly backlog = new Backlog();
  readonly #run: string;
  readonly #version: string;
  readonly #clustered: boolean;
  readonly #roster: Roster;
  readonly #queue: Queue;
  readonly #objects: RunObjects;
  readonly #uploads: Uploads;
  readonly #open = new Map<number, OpenJob>();
  readonly #lost: OpenJob[] = [];
  #nextId = 0;
  #sending: Promise<void> | undefined;

  constructor(connection: Connection, run: string, version: string, roster: Roster) {
    this.#run = run;
    this.#version = version;
    this.#clustered = connection.clustered;
    this.#roster = roster;
    this.#queue = new Queue(connection, version);
    this.#objects = new RunObjects(connection, run);
    this.#uploads = new Uploads(this.#objects);
  }

  submit(task: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    const output = holding(input, () => this.backlog.add(task, input, signal));
    this.#wake();
    return output;
  }

  /** Any but a job's first result is dropped. */
  async receive({ id, seconds, body, failure }: JobResult): Promise<void> {
    const job = this.#open.get(id);
    if (job && job.state !== "receiving") {
      job.state = "receiving";
      const bytes = typeof body === "string" ? await this.#objects.get(body).catch(() => undefined) : body;
      const outputs = bytes && read(values, bytes);
      // An unreadable result leaves the job open, and the next check sends it again.
      job.state = "queued";
      if (!outputs || outputs.length > job.calls.length) return;
      this.#open.delete(id);
      this.backlog.record(job.calls[0].task, outputs.length, seconds, bytes.length);
      for (const [index, output] of outputs.entries()) job.calls[index].resolve(output);
      const rest = job.calls.slice(outputs.length);
      if (failure && rest[0] && (FINAL_ERRORS.includes(failure.name) || ++rest[0].failures >= MOST_FAILURES)) {
        rest[0].reject(fromFailure(failure));
      }
      this.backlog.putBack(rest);
      this.#wake();
    }
    if (typeof body === "string") this.#objects.discard(body);
  }

  /**
   * Makes the server hold exactly the open jobs. This one check mends a restart, a partition, a failed send
   * and a job that a worker gave back.
   */
  async reconcile(): Promise<void> {
    await this.#objects.ensure();
    await this.#queue.ensure();
    const expected = [...this.#open.values()].filter(({ state }) => state === "queued");
    const held = await this.#queue.held(this.#run);
    const needed = new Set<string>();
    for (const job of this.#open.values()) {
      if (job.calls.every(({ settled }) => settled)) this.#open.delete(job.id);
      else for (const name of job.objects) needed.add(name);
    }
    this.#uploads.sweep(needed);
    const lost = expected.filter(({ id, state }) => state === "queued" && this.#open.has(id) && !held.has(id));
    if (lost.length > 0) this.#uploads.doubt();
    for (const job of lost) {
      job.state = "sending";
      this.#lost.push(job);
    }
    this.#wake();
    const unwanted = [...held].filter((id) => !this.#open.has(id));
    await this.#queue.remove(this.#run, unwanted);
    const isWaiting = ({ id }: OpenJob): boolean => held.has(id) && this.#open.has(id);
    if (this.#clustered && expected.some(isWaiting) && (await this.#queue.isStuck())) {
      throw new Error("the queue hands out no job");
    }
  }

  /** What the run needs on the server. */
  get streams(): string[] {
    return [this.#objects.stream, this.#queue.stream];
  }

  /** Fails what is unfinished, and resolves when nothing more will be sent. */
  async stop(reason: Error): Promise<void> {
    this.backlog.close(reason);
    this.#open.clear();
    this.#lost.length = 0;
    await this.#sending;
  }

  #wake(): void {
    this.#sending ??= this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    // Calls made in one turn of the event loop can share a job.
    await new Promise(setImmediate);
    for (let jobs = this.#nextJobs(); jobs.length > 0; jobs = this.#nextJobs()) {
      await Promise.all(jobs.map((job) => this.#send(job)));
    }
    this.#sending = undefined;
  }

  #nextJobs(): OpenJob[] {
    const jobs = this.#lost.splice(0, SEND_WINDOW);
    while (jobs.length < SEND_WINDOW) {
      const calls = this.backlog.takeBatch(this.#roster.threads);
      if (calls.length === 0) break;
      const job: OpenJob = { id: this.#nextId++, calls, objects: new Set(), state: "sending" };
      this.#open.set(job.id, job);
      jobs.push(job);
    }
    return jobs;
  }

  async #send(job: OpenJob): Promise<void> {
    const { id, calls } = job;
    let parts: Parts[] | undefined;
    try {
      parts = calls.map(({ input }) => encodeInput(input));
      const body = await this.#uploads.pack(parts, job.objects);
      const message: Job = { version: this.#version, run: this.#run, id, task: calls[0].task, body };
      if (this.#open.has(id)) await this.#queue.add(this.#run, id, write(message));
    } catch (error) {
      const lasting = parts ? outOfRoom(error) : error;
      if (lasting) for (const call of calls) call.reject(lasting);
    }
    if (job.state === "sending") job.state = "queued";
  }
}
