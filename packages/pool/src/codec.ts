import { createHash } from "node:crypto";

/**
 * A value as bytes: JSON first, then the contents of each typed array. Equal values give equal parts, which
 * V8's own serialiser does not promise, and an array that many tasks share can be sent once, by its hash.
 */
export type Parts = Uint8Array[];

const ARRAY_TYPES = new Map(
  [
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
    BigInt64Array,
    BigUint64Array,
  ].map((type): [string, new (buffer: ArrayBuffer) => ArrayBufferView] => [type.name, type]),
);

/** Starts the text that stands for what JSON lacks. Real text that starts so is marked too. */
const MARK = "~";

function toJson(value: unknown, arrays: Parts): unknown {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return `${MARK}n-0`;
    return Number.isFinite(value) ? value : `${MARK}n${value}`;
  }
  if (typeof value === "string") return value.startsWith(MARK) ? `${MARK}s${value}` : value;
  if (value === undefined) return `${MARK}u`;
  if (value === null || typeof value === "boolean") return value;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let i = 0; i < value.length; i++) items.push(toJson(value[i], arrays));
    return items;
  }
  if (ArrayBuffer.isView(value) && Symbol.toStringTag in value && ARRAY_TYPES.has(`${value[Symbol.toStringTag]}`)) {
    const part = arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return `${MARK}a${value[Symbol.toStringTag]} ${part}`;
  }
  const kind = Object.prototype.toString.call(value);
  if (kind !== "[object Object]") throw new TypeError(`A task's input and output must be plain data, not ${kind}.`);
  const fields: Record<string, unknown> = { ...value };
  for (const key of Object.keys(fields)) fields[key] = toJson(fields[key], arrays);
  return fields;
}

function fromJson(value: unknown, parts: Parts): unknown {
  if (typeof value === "object" && value !== null) {
    const holder = value as Record<string, unknown>;
    if (Array.isArray(value)) for (let i = 0; i < value.length; i++) value[i] = fromJson(value[i], parts);
    else for (const key of Object.keys(holder)) holder[key] = fromJson(holder[key], parts);
    return value;
  }
  if (typeof value !== "string" || !value.startsWith(MARK)) return value;
  const text = value.slice(2);
  if (value[1] === "s") return text;
  if (value[1] === "n") return Number(text);
  if (value[1] === "u") return undefined;
  const [name, index] = text.split(" ");
  const type = ARRAY_TYPES.get(name);
  const bytes = parts[Number(index)];
  if (!type || !bytes) throw new Error("The encoded value is damaged.");
  // The copy aligns the bytes, and leaves cached parts untouched.
  return new type(new Uint8Array(bytes).buffer);
}

export function encode(value: unknown): Parts {
  const arrays: Parts = [];
  const json = JSON.stringify(toJson(value, arrays));
  return [Buffer.from(json), ...arrays];
}

export function decode(parts: Parts): unknown {
  return fromJson(JSON.parse(new TextDecoder().decode(parts[0])), parts);
}

/** The count of parts, then their lengths. */
export function partLengths(parts: Parts): Uint8Array {
  return new Uint8Array(Uint32Array.from([parts.length, ...parts.map((part) => part.length)]).buffer);
}

export function join(parts: Parts): Buffer {
  return Buffer.concat([partLengths(parts), ...parts]);
}

export function split(bytes: Uint8Array): Parts {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const count = view.getUint32(0, true);
  const parts: Parts = [];
  let end = 4 * (count + 1);
  for (let i = 1; i <= count; i++) {
    const start = end;
    end += view.getUint32(4 * i, true);
    parts.push(bytes.subarray(start, end));
  }
  if (end !== bytes.length) throw new Error("The encoded value is damaged.");
  return parts;
}

/** SHA-256, in hexadecimal. */
export function hash(bytes: Uint8Array | Parts): string {
  const digest = createHash("sha256");
  for (const part of Array.isArray(bytes) ? bytes : [bytes]) digest.update(`${part.length}:`).update(part);
  return digest.digest("hex");
}
