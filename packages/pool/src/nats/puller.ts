import type { Consumer, ConsumerMessages, JsMsg } from "@nats-io/jetstream";
import { millis } from "@nats-io/transport-node";
import type { Connection } from "./connection.ts";
import { Queue } from "./queue.ts";

/** The client refuses a shorter pull. */
const LEAST_PULL_MS = 1000;

/** Takes jobs from the queue one at a time, since a job fetched ahead would run out of time unstarted. */
export class Puller {
  readonly #connection: Connection;
  readonly #queue: Queue;
  readonly #pulls = new Set<ConsumerMessages>();
  readonly #sleepers: (() => void)[] = [];
  #consumer: Promise<Consumer> | undefined;
  #wakes = 0;
  #stopped = false;
  /** The queue's deadline, which the run that made it has set. */
  deadlineMs: number;

  constructor(connection: Connection, version: string) {
    this.#connection = connection;
    this.#queue = new Queue(connection, version);
    this.deadlineMs = connection.deadlineMs;
  }

  /** Waits for a job. Undefined once stopped. */
  async next(): Promise<JsMsg | undefined> {
    while (!this.#stopped) {
      const wakes = this.#wakes;
      try {
        const message = await this.#pull();
        if (message) return message;
      } catch {
        // There is no queue between runs, nor just after the server restarts. A run's heartbeat says when to look.
        this.#consumer = undefined;
        if (wakes === this.#wakes) await new Promise<void>((wake) => this.#sleepers.push(wake));
      }
    }
    return undefined;
  }

  wake(): void {
    this.#wakes++;
    for (const wake of this.#sleepers.splice(0)) wake();
  }

  stop(): void {
    this.#stopped = true;
    for (const pull of this.#pulls) pull.stop();
    this.wake();
  }

  async #pull(): Promise<JsMsg | undefined> {
    if (!this.#connection.online) throw new Error("offline");
    this.#consumer ??= this.#queue.consumer();
    const consumer = await this.#consumer;
    const { ack_wait } = (await consumer.info(true)).config;
    if (ack_wait) this.deadlineMs = millis(ack_wait);
    // Pulls end before the deadline, so a frozen worker is not handed the jobs that it has just lost.
    const expires = Math.max(LEAST_PULL_MS, Math.round(this.deadlineMs / 2));
    const pull = await consumer.fetch({ max_messages: 1, expires });
    this.#pulls.add(pull);
    if (this.#stopped) pull.stop();
    try {
      for await (const message of pull) return message;
      return undefined;
    } finally {
      this.#pulls.delete(pull);
    }
  }
}
