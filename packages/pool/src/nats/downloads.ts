import { hash } from "../codec.ts";
import { decodeInput } from "../inputs.ts";
import type { RunObjects } from "./objects.ts";
import { type Piece, pieces, read } from "./protocol.ts";

const CACHE_BYTES = 256 * 2 ** 20;

/** The server could not give an object just now. */
export class Unavailable extends Error {}

interface Download {
  bytes: Promise<Uint8Array>;
  length: number;
}

/** A worker's cache of the objects in inputs, by hash. The least recently used go first. */
export class Downloads {
  readonly #byHash = new Map<string, Download>();

  /** The inputs in a job's body. */
  async unpack(body: Piece, objects: RunObjects): Promise<unknown[]> {
    const list = read(pieces, await this.#fetch(body, objects));
    if (!list) throw new Error("The job's body is malformed.");
    const fetchAll = (own: Piece[]): Promise<Uint8Array[]> =>
      Promise.all(own.map((piece) => this.#fetch(piece, objects)));
    return (await Promise.all(list.map(fetchAll))).map(decodeInput);
  }

  async #fetch(piece: Piece, objects: RunObjects): Promise<Uint8Array> {
    if (typeof piece !== "string") return piece;
    const download = this.#byHash.get(piece) ?? { bytes: this.#download(piece, objects), length: 0 };
    // A Map keeps the order of insertion, so this makes it the newest.
    this.#byHash.delete(piece);
    this.#byHash.set(piece, download);
    const bytes = await download.bytes;
    if (download.length === 0) {
      download.length = bytes.length;
      this.#evict();
    }
    return bytes;
  }

  async #download(name: string, objects: RunObjects): Promise<Uint8Array> {
    try {
      const bytes = await objects.get(name);
      // Runs share the cache, so a name is believed only if it is the hash.
      if (hash(bytes) !== name) throw new Error("an object does not match its hash");
      return bytes;
    } catch (cause) {
      this.#byHash.delete(name);
      throw new Unavailable(cause instanceof Error ? cause.message : String(cause));
    }
  }

  #evict(): void {
    let total = 0;
    for (const { length } of this.#byHash.values()) total += length;
    for (const [name, { length }] of this.#byHash) {
      if (total <= CACHE_BYTES || this.#byHash.size === 1) return;
      this.#byHash.delete(name);
      total -= length;
    }
  }
}
