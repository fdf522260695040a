// The files of a resumable run. Each piece of work has one, which holds its latest state and the tasks finished since.
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statfsSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { hash, type Parts } from "./codec.ts";
import { indexRecords, type Place, readRecord, recordLength, writeRecord } from "./records.ts";

/** A file's name is the hash of the tasks' version, the id of its piece of work, and the version of the format. */
const SUFFIX = ".v2.journal";
/** A new state is written under this name, and then takes the place of the old file in one step. */
const DRAFT = "draft";

/** An id starts with the id of the work that it is part of. */
export class Journal {
  readonly #folder: string;
  readonly #prefix: string;
  /** By id: the length of each file, and the number of its records. */
  readonly #files = new Map<string, { length: number; records: number }>();
  readonly #earlier = new Map<string, Map<string, Place>>();
  #length = 0;
  /** Where the files of another release were moved, if there were any. */
  readonly setAside: string | undefined;

  constructor(folder: string, version: string) {
    this.#folder = folder;
    this.#prefix = `${hash(Buffer.from(version)).slice(0, 12)}-`;
    const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
    for (const name of isFolder ? readdirSync(folder).filter((name) => name.endsWith(".journal")) : []) {
      if (name.startsWith(this.#prefix) && name.endsWith(SUFFIX)) {
        this.#load(name.slice(this.#prefix.length, -SUFFIX.length));
      } else {
        this.setAside = `${folder}-set-aside`;
        mkdirSync(this.setAside, { recursive: true });
        renameSync(join(folder, name), join(this.setAside, name));
      }
    }
  }

  get records(): number {
    return [...this.#files.values()].reduce((total, { records }) => total + records, 0);
  }

  /** Whether an earlier attempt left anything for this work. */
  hasEarlier(id: string): boolean {
    return this.#earlier.has(id);
  }

  /** What an earlier attempt kept under the key, unless it is damaged or has been deleted since. */
  get(id: string, key: string): Parts | undefined {
    const place = this.#earlier.get(id)?.get(key);
    try {
      return place && this.#using(id, "r", (file) => readRecord(file, key, place));
    } catch {
      return undefined;
    }
  }

  append(id: string, key: string, parts: Parts): void {
    const { length, records } = this.#files.get(id) ?? { length: 0, records: 0 };
    this.#write(id, length, key, parts);
    this.#note(id, length + recordLength(parts), records + 1);
  }

  /** Keeps this one record in place of everything of the work and of its parts. */
  replace(id: string, key: string, parts: Parts): void {
    this.#write(DRAFT, 0, key, parts);
    renameSync(this.#path(DRAFT), this.#path(id));
    this.#earlier.delete(id);
    this.#note(id, recordLength(parts), 1);
    for (const other of this.#files.keys()) if (other !== id && other.startsWith(id)) this.#remove(other);
  }

  /** Deletes the journal's own files, and the folder if it held nothing else. */
  discard(): void {
    if (!statSync(this.#folder, { throwIfNoEntry: false })?.isDirectory()) return;
    for (const id of this.#files.keys()) this.#remove(id);
    if (readdirSync(this.#folder).length === 0) rmdirSync(this.#folder);
  }

  #load(id: string): void {
    const { places, length } = this.#using(id, "r", indexRecords);
    if (id === DRAFT || places.size === 0) {
      this.#remove(id);
      return;
    }
    // A crash can tear only the last record.
    truncateSync(this.#path(id), length);
    this.#earlier.set(id, places);
    this.#note(id, length, places.size);
  }

  /** Leaves the file as it was if the record cannot be written whole. */
  #write(id: string, position: number, key: string, parts: Parts): void {
    mkdirSync(this.#folder, { recursive: true });
    // The run's results will need about as much room as the journal, and come first.
    const { bavail, blocks, bsize } = statfsSync(this.#folder);
    // Some network file systems report no size at all.
    if (blocks > 0 && bavail * bsize < this.#length + 2 * recordLength(parts))
      throw new Error("the disk is nearly full");
    try {
      this.#using(id, position === 0 ? "w" : "a", (file) => writeRecord(file, key, parts));
    } catch (error) {
      if (position === 0) this.#remove(id);
      else truncateSync(this.#path(id), position);
      throw error;
    }
  }

  #note(id: string, length: number, records: number): void {
    this.#length += length - (this.#files.get(id)?.length ?? 0);
    this.#files.set(id, { length, records });
  }

  #remove(id: string): void {
    rmSync(this.#path(id), { force: true });
    this.#note(id, 0, 0);
    this.#files.delete(id);
    this.#earlier.delete(id);
  }

  #using<Value>(id: string, flags: string, use: (file: number) => Value): Value {
    const file = openSync(this.#path(id), flags, 0o600);
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  }

  #path(id: string): string {
    return join(this.#folder, this.#prefix + id + SUFFIX);
  }
}
