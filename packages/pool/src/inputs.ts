// Tasks of one job mostly share their input's fields, such as a model or a battery. Encoding and hashing those
// once, and not for every task, is most of what lets one coordinator feed many cores.
import * as z from "zod";
import { decode, encode, hash, type Parts } from "./codec.ts";

const pendingFields = new WeakMap<object, { calls: number; parts?: Parts }>();
const hashes = new WeakMap<Uint8Array, string>();

/** Each field's name and its number of parts. Null for an input that is not an object. */
const layoutSchema = z.array(z.tuple([z.string(), z.int().positive()])).nullable();

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const hasFields = (input: unknown): input is object =>
  isObject(input) && Object.getPrototypeOf(input) === Object.prototype;

/**
 * Keeps the encodings of the input's fields until the call ends. A caller may change an object once no call
 * that holds it is pending, so they are kept no longer than that.
 */
export async function holding<Output>(input: unknown, call: () => Promise<Output>): Promise<Output> {
  const held = (hasFields(input) ? Object.values(input) : []).filter(isObject).map((field) => {
    const entry = pendingFields.get(field) ?? { calls: 0 };
    pendingFields.set(field, entry);
    entry.calls++;
    return entry;
  });
  try {
    return await call();
  } finally {
    for (const entry of held) if (--entry.calls === 0) entry.parts = undefined;
  }
}

function encodeField(field: unknown): Parts {
  const entry = isObject(field) ? pendingFields.get(field) : undefined;
  if (!entry?.calls) return encode(field);
  entry.parts ??= encode(field);
  return entry.parts;
}

export function encodeInput(input: unknown): Parts {
  if (!hasFields(input)) return encode(null).concat(encode(input));
  const fields = Object.entries(input).map(([name, field]) => ({ name, parts: encodeField(field) }));
  return encode(fields.map(({ name, parts }) => [name, parts.length])).concat(fields.flatMap(({ parts }) => parts));
}

export function decodeInput([first, ...rest]: Parts): unknown {
  const layout = layoutSchema.parse(decode([first]));
  if (!layout) return decode(rest);
  return Object.fromEntries(layout.map(([name, count]) => [name, decode(rest.splice(0, count))]));
}

/** The hash of a part that `encodeInput` gave. */
export function hashOfPart(part: Uint8Array): string {
  const known = hashes.get(part) ?? hash(part);
  hashes.set(part, known);
  return known;
}

/** Short parts cost less to hash again than to remember. */
export const LONG_PART_BYTES = 1024;

/** The same for equal inputs of one task, and for no others. */
export function keyOf(task: string, input: unknown): string {
  const parts = encodeInput(input);
  const long = parts.map((part) => (part.length < LONG_PART_BYTES ? null : hashOfPart(part)));
  return hash([Buffer.from(JSON.stringify([task, long])), ...parts.filter((_, at) => !long[at])]);
}
