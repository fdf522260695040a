// A record of the journal: its key, the hash of its key and parts, the length of the rest, and the joined parts.
import { appendFileSync, fstatSync, readSync } from "node:fs";
import { hash, type Parts, partLengths, split } from "./codec.ts";

/** Keys are hashes too. */
const HASH_LENGTH = 64;
const SIZE_LENGTH = 6;
const HEADER_LENGTH = 2 * HASH_LENGTH + SIZE_LENGTH;
/** The most that one call reads, and the least that is worth a call of its own to write. */
const CHUNK_LENGTH = 2 ** 22;

export interface Place {
  position: number;
  length: number;
  checksum: string;
}

const checksumOf = (key: string, parts: Parts): string => hash([Buffer.from(key), ...parts]);

export const recordLength = (parts: Parts): number =>
  parts.reduce((total, { length }) => total + 4 + length, HEADER_LENGTH + 4);

/** In chunks, since a state can be too large to copy whole. */
export function writeRecord(file: number, key: string, parts: Parts): void {
  const header = Buffer.alloc(HEADER_LENGTH, key + checksumOf(key, parts));
  header.writeUIntLE(recordLength(parts) - HEADER_LENGTH, 2 * HASH_LENGTH, SIZE_LENGTH);
  const chunk: Parts = [header, partLengths(parts)];
  let length = 0;
  for (const part of parts) {
    chunk.push(part);
    length += part.length;
    if (length < CHUNK_LENGTH) continue;
    appendFileSync(file, Buffer.concat(chunk.splice(0)));
    length = 0;
  }
  appendFileSync(file, Buffer.concat(chunk));
}

function read(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  for (let at = 0; at < length; at += CHUNK_LENGTH) {
    readSync(file, bytes, at, Math.min(CHUNK_LENGTH, length - at), position + at);
  }
  return bytes;
}

/** A damaged record gives undefined, or throws if its parts cannot be told apart. */
export function readRecord(file: number, key: string, { position, length, checksum }: Place): Parts | undefined {
  const parts = split(read(file, position, length));
  return checksumOf(key, parts) === checksum ? parts : undefined;
}

/** Where the latest record of each key is, and where the last whole record ends. */
export function indexRecords(file: number): { places: Map<string, Place>; length: number } {
  const { size } = fstatSync(file);
  const places = new Map<string, Place>();
  let end = 0;
  while (end + HEADER_LENGTH <= size) {
    const header = read(file, end, HEADER_LENGTH);
    const position = end + HEADER_LENGTH;
    const length = header.readUIntLE(2 * HASH_LENGTH, SIZE_LENGTH);
    if (position + length > size) break;
    const checksum = header.toString("latin1", HASH_LENGTH, 2 * HASH_LENGTH);
    places.set(header.toString("latin1", 0, HASH_LENGTH), { position, length, checksum });
    end = position + length;
  }
  return { places, length: end };
}
