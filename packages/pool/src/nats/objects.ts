import { type ObjectStore, Objm } from "@nats-io/obj";
import { nanos } from "@nats-io/transport-node";
import type { Connection } from "./connection.ts";
import { createStream, needLeader, unlessMissing } from "./streams.ts";

export const BUCKET_PREFIX = "certeq-run-";
/** Clears the markers that deleted objects leave. An input that expires while still needed is sent again. */
const KEEP_MS = 3_600_000;
const MOST_MESSAGE_BYTES = 512 * 1024;
const ENVELOPE_BYTES = 32 * 1024;

/** One run's object store, for whatever is too large for a message. */
export class RunObjects {
  readonly #connection: Connection;
  readonly #bucket: string;

  constructor(connection: Connection, run: string) {
    this.#connection = connection;
    this.#bucket = BUCKET_PREFIX + run;
  }

  /** JetStream keeps each object store in a stream. */
  get stream(): string {
    return `OBJ_${this.#bucket}`;
  }

  /** The most bytes that a message's body may have. */
  get messageLimit(): number {
    const most = this.#connection.nats.info?.max_payload ?? MOST_MESSAGE_BYTES;
    return Math.min(MOST_MESSAGE_BYTES, Math.max(most - ENVELOPE_BYTES, most / 2));
  }

  /** Makes the store, unless it is there. It also marks the run as present on the server. */
  async ensure(): Promise<void> {
    if (await this.#connection.manager.streams.info(this.stream).then(needLeader).catch(unlessMissing)) return;
    const stores = new Objm(this.#connection.streams);
    await createStream(this.#connection, (shape) => stores.create(this.#bucket, { ...shape, ttl: nanos(KEEP_MS) }));
  }

  async has(name: string): Promise<boolean> {
    const info = await (await this.#open()).info(name);
    return info !== null && !info.deleted;
  }

  async put(name: string, bytes: Uint8Array): Promise<void> {
    await (await this.#open()).putBlob({ name, options: { max_chunk_size: this.messageLimit } }, bytes);
  }

  /**
   * Asks for each chunk in turn. The client's own `getBlob` reads through a consumer, which hangs if the store
   * goes, and which server 2.9 moves past unread chunks whenever another object is deleted.
   */
  async get(name: string): Promise<Uint8Array> {
    const info = await (await this.#open()).info(name);
    if (!info || info.deleted) throw new Error("an object is missing from the server");
    const { direct } = this.#connection.manager;
    const subject = `$O.${this.#bucket}.C.${info.nuid}`;
    const chunks: Uint8Array[] = [];
    for (let seq = 1; chunks.length < info.chunks; ) {
      const chunk = await direct.getMessage(this.stream, { seq, next_by_subj: subject });
      if (!chunk) throw new Error("part of an object is missing from the server");
      chunks.push(chunk.data);
      seq = chunk.seq + 1;
    }
    return Buffer.concat(chunks);
  }

  /** Never fails: what stays behind goes with the store. */
  discard(name: string): void {
    this.#open()
      .then((store) => store.delete(name))
      .catch(() => {});
  }

  #open(): Promise<ObjectStore> {
    return new Objm(this.#connection.streams).open(this.#bucket, false);
  }
}
