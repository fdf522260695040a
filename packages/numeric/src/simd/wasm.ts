// The part of WebAssembly's binary format that kernels use (Core Specification 2.0, chapter 5). A short command writes
// a dozen modules, and would spend a third of its time in an assembler that reads them as text.

/** Bytes, one in each character. Text is cheap to join, and can be the key of a map. */
export type Code = string;

const byte = String.fromCharCode;

/** LEB128. */
const unsigned = (n: number): Code => (n < 128 ? byte(n) : byte((n & 127) | 128) + unsigned(n >>> 7));
const signed = (n: number): Code => (n >= -64 && n < 64 ? byte(n & 127) : byte((n & 127) | 128) + signed(n >> 7));

const list = (items: readonly Code[]): Code => unsigned(items.length) + items.join("");
const sized = (content: Code): Code => unsigned(content.length) + content;

export const TYPES = { i32: "\x7f", v128: "\x7b" } as const;

export const I32 = {
  ...{
    add: "\x6a",
    mul: "\x6c",
    and: "\x71",
    quotient: "\x6e",
    remainder: "\x70",
    trailingZeros: "\x68",
    countOnes: "\x69",
  },
  ...{ store: "\x36", toF32: "\xb2", toF64: "\xb7" },
} as const;
export const F64 = { load: "\x2b", store: "\x39" } as const;

/** The instructions on vectors of signed bytes, and those that narrow two vectors' lanes into one vector. */
export const BYTES = {
  ...{ splat: "\xfd\x0f", eq: "\xfd\x23", lt: "\xfd\x25", bitmask: "\xfd\x64" },
  lowHalves: "\xfd\x0d\x00\x01\x02\x03\x08\x09\x0a\x0b\x10\x11\x12\x13\x18\x19\x1a\x1b",
  ...{ narrowInts: "\xfd\x85\x01", narrowShorts: "\xfd\x65" },
} as const;

/** The instructions on vectors that treat every precision alike. */
export const V128 = {
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  bitselect: 0x52,
  anyTrue: 0x53,
  load: 0x00,
  store: 0x0b,
} as const;

/** The instructions on single lanes of 32 bits. `truncate` turns each from a float into an integer. */
export const LANE = { extractInt: 0x1b, load: 0x56, truncate: 0xf8 } as const;

/** The other instructions on vectors. `add` to `eq` take lanes as floats, and the last four as integers. */
export const LANEWISE = {
  single: {
    ...{ add: 0xe4, sub: 0xe5, mul: 0xe6, div: 0xe7, sqrt: 0xe3, pmin: 0xea, pmax: 0xeb },
    ...{ lt: 0x43, gt: 0x44, eq: 0x41, splat: 0x13, loadSplat: 0x09 },
    ...{ intAdd: 0xae, intSub: 0xb1, shiftLeft: 0xab, shiftRight: 0xad },
  },
  double: {
    ...{ add: 0xf0, sub: 0xf1, mul: 0xf2, div: 0xf3, sqrt: 0xef, pmin: 0xf6, pmax: 0xf7 },
    ...{ lt: 0x49, gt: 0x4a, eq: 0x47, splat: 0x14, loadSplat: 0x0a },
    ...{ intAdd: 0xce, intSub: 0xd1, shiftLeft: 0xcb, shiftRight: 0xcd },
  },
} as const;

// An instruction takes its operands from those that come before it.
export const vector = (opcode: number): Code => `\xfd${unsigned(opcode)}`;
export const onLane = (opcode: number, lane: number, access: Code = ""): Code => vector(opcode) + access + byte(lane);
export const vectorConstant = (bytes: Uint8Array): Code => vector(0x0c) + byte(...bytes);
export const intConstant = (n: number): Code => `\x41${signed(n | 0)}`;
export const getLocal = (local: number): Code => `\x20${unsigned(local)}`;
export const setLocal = (local: number): Code => `\x21${unsigned(local)}`;
export const callFunction = (position: number): Code => `\x10${unsigned(position)}`;

/** Follows a load or a store of `bytes` bytes, at `offset` from its address. */
export const access = (bytes: number, offset: number): Code => byte(Math.log2(bytes)) + unsigned(offset);
export const loadInt = (offset: number): Code => `\x28${access(4, offset)}`;

/** Repeats `body` while `condition` is not 0. */
export const whileLoop = (condition: Code, body: Code): Code =>
  `${condition}\x04\x40\x03\x40${body}${condition}\x0d\x00\x0b\x0b`;

/** Its parameters are 32-bit integers, and the first of its locals. It returns nothing. */
export interface WasmFunction {
  readonly name: string;
  readonly parameters: number;
  /** The types of the further locals. */
  readonly locals: readonly Code[];
  readonly body: Code;
}

/** A module that imports `host.memory` and exports these functions. */
export function moduleBytes(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const section = (id: number, items: readonly Code[]): Code => byte(id) + sized(list(items));
  const types = functions.map(({ parameters }) => `\x60${sized(TYPES.i32.repeat(parameters))}\x00`);
  const typeOfEach = functions.map((_, position) => unsigned(position));
  const exports = functions.map(({ name }, position) => `${sized(name)}\x00${unsigned(position)}`);
  const bodies = functions.map(({ locals, body }) => sized(`${list(locals.map((type) => `\x01${type}`))}${body}\x0b`));
  const code = [
    "\0asm\x01\0\0\0",
    section(1, types),
    section(2, [`${sized("host")}${sized("memory")}\x02\x00\x01`]),
    section(3, typeOfEach),
    section(7, exports),
    section(10, bodies),
  ].join("");
  const bytes = new Uint8Array(code.length);
  for (let at = 0; at < code.length; at++) bytes[at] = code.charCodeAt(at);
  return bytes;
}
