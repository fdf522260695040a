import type { Parts } from "../codec.ts";
import { hashOfPart, LONG_PART_BYTES } from "../inputs.ts";
import type { RunObjects } from "./objects.ts";
import { type Piece, write } from "./protocol.ts";

/** A repeated part travels in messages until it has cost about as much as storing and fetching it would. */
const SHARE_AFTER_BYTES = 64 * 1024;
/** Rounds pause between tasks, so an object outlives its last job by this many beats. */
const IDLE_BEATS = 10;

interface Upload {
  idleBeats: number;
  sentBytes: number;
  /** Undefined for a part that has been seen but not stored. */
  stored?: Promise<void>;
}

/** Puts large and repeated parts of inputs in the object store, once each, and deletes them after use. */
export class Uploads {
  readonly #objects: RunObjects;
  readonly #byHash = new Map<string, Upload>();

  constructor(objects: RunObjects) {
    this.#objects = objects;
  }

  /** A job's body. The hashes of the objects that it needs are added to `needed`. */
  async pack(inputs: readonly Parts[], needed: Set<string>): Promise<Piece> {
    const storing: Promise<void>[] = [];
    const place = (bytes: Uint8Array, share: boolean): Piece => {
      const large = bytes.length > this.#objects.messageLimit;
      if (!large && !share) return bytes;
      const name = hashOfPart(bytes);
      const upload = this.#byHash.get(name) ?? { idleBeats: 0, sentBytes: 0 };
      this.#byHash.set(name, upload);
      upload.idleBeats = 0;
      if (!large && upload.sentBytes < SHARE_AFTER_BYTES) {
        upload.sentBytes += bytes.length;
        return bytes;
      }
      needed.add(name);
      upload.stored ??= this.#store(name, bytes, upload);
      storing.push(upload.stored);
      return name;
    };
    const pieces = inputs.map((parts) => parts.map((part) => place(part, part.length >= LONG_PART_BYTES)));
    const body = place(write(pieces), false);
    await Promise.all(storing);
    return body;
  }

  /** The server has lost something, so each object is looked for again before its next use. */
  doubt(): void {
    for (const upload of this.#byHash.values()) upload.stored = undefined;
  }

  /** Call once a beat, with the objects that unfinished jobs need. */
  sweep(needed: ReadonlySet<string>): void {
    for (const [name, upload] of this.#byHash) {
      upload.idleBeats = needed.has(name) ? 0 : upload.idleBeats + 1;
      if (upload.idleBeats < IDLE_BEATS) continue;
      this.#byHash.delete(name);
      if (upload.stored) this.#objects.discard(name);
    }
  }

  async #store(name: string, bytes: Uint8Array, upload: Upload): Promise<void> {
    try {
      // Writing it again would cut off the workers that are reading it.
      if (!(await this.#objects.has(name))) await this.#objects.put(name, bytes);
    } catch (error) {
      upload.stored = undefined;
      throw error;
    }
  }
}
