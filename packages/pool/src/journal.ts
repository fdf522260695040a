import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { join as joinPath } from "node:path";
import { hash } from "./codec.ts";

/** The format's version is in the name of each file. */
const SUFFIX = ".v1.journal";
const HASH_LENGTH = 64;
/** A record's key, the hash of its bytes, and their length. The bytes follow. */
const HEADER_LENGTH = 2 * HASH_LENGTH + 4;

interface Place {
  file: number;
  position: number;
  length: number;
  checksum: string;
}

function read(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(file, bytes, 0, length, position);
  return bytes;
}

/** Bytes by key, on disk. Each attempt appends to a file of its own, so a crash can tear only a last record. */
export class Journal {
  readonly #folder: string;
  readonly #earlier = new Map<string, Place[]>();
  readonly #files: number[] = [];
  #appending: number | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    for (const name of this.#names()) this.#index(this.#open(name, "r"));
  }

  /** How many records earlier attempts left. */
  get size(): number {
    return this.#earlier.size;
  }

  /** What an earlier attempt kept under the key, unless it is damaged. */
  get(key: string): Uint8Array | undefined {
    for (const { file, position, length, checksum } of this.#earlier.get(key) ?? []) {
      const bytes = read(file, position, length);
      if (hash(bytes) === checksum) return bytes;
    }
    return undefined;
  }

  add(key: string, bytes: Uint8Array): void {
    if (this.#appending === undefined) {
      mkdirSync(this.#folder, { recursive: true });
      this.#appending = this.#open(randomUUID() + SUFFIX, "ax");
    }
    const header = Buffer.alloc(HEADER_LENGTH, key + hash(bytes));
    header.writeUInt32LE(bytes.length, 2 * HASH_LENGTH);
    appendFileSync(this.#appending, header);
    appendFileSync(this.#appending, bytes);
  }

  close(): void {
    for (const file of this.#files.splice(0)) closeSync(file);
  }

  /** Deletes the journal's own files, and the folder if it held nothing else. */
  discard(): void {
    const names = this.#names();
    for (const name of names) rmSync(joinPath(this.#folder, name), { force: true });
    if (names.length > 0 && readdirSync(this.#folder).length === 0) rmdirSync(this.#folder);
  }

  #names(): string[] {
    return statSync(this.#folder, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(this.#folder).filter((name) => name.endsWith(SUFFIX))
      : [];
  }

  #open(name: string, flags: string): number {
    const file = openSync(joinPath(this.#folder, name), flags, 0o600);
    this.#files.push(file);
    return file;
  }

  #index(file: number): void {
    const { size } = fstatSync(file);
    for (let position = HEADER_LENGTH; position <= size; ) {
      const header = read(file, position - HEADER_LENGTH, HEADER_LENGTH);
      const length = header.readUInt32LE(2 * HASH_LENGTH);
      if (position + length > size) return;
      const checksum = header.toString("latin1", HASH_LENGTH, 2 * HASH_LENGTH);
      const key = header.toString("latin1", 0, HASH_LENGTH);
      this.#earlier.set(key, [...(this.#earlier.get(key) ?? []), { file, position, length, checksum }]);
      position += length + HEADER_LENGTH;
    }
  }
}
