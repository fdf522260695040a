import { AckPolicy, type Consumer, DiscardPolicy, RetentionPolicy } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { hash } from "../codec.ts";
import type { Connection } from "./connection.ts";
import { createStream, needLeader } from "./streams.ts";

export const QUEUE_PREFIX = "certeq-tasks-";
const CONSUMER = "workers";
/** Every idle thread of the cluster holds one pull. */
const MOST_PULLS = 100_000;
const DELETES_AT_ONCE = 16;

/** The subjects of a run's jobs that are waiting in a queue or being worked on. */
export async function jobSubjects({ manager }: Connection, queue: string, run: string): Promise<string[]> {
  const { state } = needLeader(await manager.streams.info(queue, { subjects_filter: `certeq.tasks.*.${run}.*` }));
  return Object.keys(state.subjects ?? {});
}

/** One by one, because a purge by subject makes server 2.9 skip the waiting jobs of every other run. */
export async function deleteJobs({ manager }: Connection, queue: string, subjects: readonly string[]): Promise<void> {
  const remaining = subjects.values();
  const deleteSome = async (): Promise<void> => {
    for (const subject of remaining) {
      const message = await manager.streams.getMessage(queue, { last_by_subj: subject });
      // A worker may have acknowledged it meanwhile.
      if (message) await manager.streams.deleteMessage(queue, message.seq, false).catch(() => {});
    }
  };
  await Promise.all(Array.from({ length: DELETES_AT_ONCE }, deleteSome));
}

/**
 * The work queue that all runs of one version share, so that a worker is offered only what it can run.
 * It lives in the server's memory: coordinators hold the truth, and send again whatever the server has lost.
 */
export class Queue {
  readonly #connection: Connection;
  readonly #name: string;
  readonly #subject: string;

  constructor(connection: Connection, version: string) {
    const key = hash(Buffer.from(version)).slice(0, 12);
    this.#connection = connection;
    this.#name = QUEUE_PREFIX + key;
    this.#subject = `certeq.tasks.${key}`;
  }

  /** Makes the queue, unless it is there. */
  async ensure(): Promise<void> {
    const { manager, deadlineMs } = this.#connection;
    if (await this.consumer().catch(() => undefined)) return;
    await createStream(this.#connection, ({ replicas, ...shape }) =>
      manager.streams.add({
        ...shape,
        num_replicas: replicas,
        name: this.#name,
        subjects: [`${this.#subject}.*.*`],
        retention: RetentionPolicy.Workqueue,
        discard: DiscardPolicy.New,
      }),
    ).catch(async (error: unknown) => {
      // Another run may have made it, in another shape.
      await manager.streams.info(this.#name).catch(() => Promise.reject(error));
    });
    await manager.consumers.add(this.#name, {
      durable_name: CONSUMER,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(deadlineMs),
      max_ack_pending: -1,
      max_waiting: MOST_PULLS,
      // Workers count deliveries themselves: past a limit here, a job would stay in the queue unseen.
      max_deliver: -1,
    });
  }

  /** The name of the queue's stream. */
  get stream(): string {
    return this.#name;
  }

  consumer(): Promise<Consumer> {
    return this.#connection.streams.consumers.get(this.#name, CONSUMER);
  }

  /**
   * Of a queue that holds jobs: whether it hands out none of them. A clustered queue that has started afresh does that,
   * if its consumer remembers the old one.
   */
  async isStuck(): Promise<boolean> {
    const info = await this.#connection.manager.consumers.info(this.#name, CONSUMER);
    return info.num_ack_pending === 0 && (info.num_pending === 0 || info.num_waiting > 0);
  }

  async add(run: string, id: number, message: Uint8Array): Promise<void> {
    await this.#connection.streams.publish(`${this.#subject}.${run}.${id}`, message);
  }

  remove(run: string, ids: readonly number[]): Promise<void> {
    const subjects = ids.map((id) => `${this.#subject}.${run}.${id}`);
    return deleteJobs(this.#connection, this.#name, subjects);
  }

  /** The ids of the run's jobs that the server has. */
  async held(run: string): Promise<Set<number>> {
    const subjects = await jobSubjects(this.#connection, this.#name, run);
    return new Set(subjects.map((subject) => Number(subject.split(".").at(-1))));
  }
}
