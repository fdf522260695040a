// SPSS stores its rows as they are, or as one-byte codes, which a .zsav file packs once more with zlib.
import { checkUnpacked } from "../limits.ts";
import type { Cursor } from "../read/cursor.ts";
import { inflate } from "../read/inflate.ts";
import { type Dictionary, SLOT } from "./dictionary.ts";

export const SYSTEM_MISSING = -Number.MAX_VALUE;

/** Any other code is a small whole number. */
const CODE = { padding: 0, end: 252, literal: 253, spaces: 254, missing: 255 };

/** Codes come in eights, each eight followed by its literal values. */
function eachCode(cursor: Cursor, packed: Buffer, take: (code: number, literalAt: number) => void): void {
  for (let block = 0, next = SLOT; block < packed.length; block = next, next += SLOT) {
    for (let i = block; i < block + SLOT && i < packed.length; i++) {
      const code = packed[i];
      if (code === CODE.end) return;
      if (code === CODE.literal && next + SLOT > packed.length) throw cursor.damaged("it ends too soon");
      if (code !== CODE.padding) take(code, next);
      if (code === CODE.literal) next += SLOT;
    }
  }
}

function expand(cursor: Cursor, packed: Buffer, bias: number): Buffer {
  let size = 0;
  eachCode(cursor, packed, () => {
    size += SLOT;
  });
  checkUnpacked(cursor.file, size);
  const data = Buffer.alloc(size);
  const view = new DataView(data.buffer, data.byteOffset, size);
  let at = 0;
  eachCode(cursor, packed, (code, literalAt) => {
    if (code === CODE.literal) for (let i = 0; i < SLOT; i++) data[at + i] = packed[literalAt + i];
    else if (code === CODE.spaces) data.fill(" ", at, at + SLOT);
    else view.setFloat64(at, code === CODE.missing ? SYSTEM_MISSING : code - bias, cursor.littleEndian);
    at += SLOT;
  });
  return data;
}

/** The blocks follow one another, and a trailer gives their sizes. */
function inflateBlocks(cursor: Cursor): Buffer {
  const [, trailer] = [cursor.unsigned(8), cursor.unsigned(8), cursor.unsigned(8)];
  let start = cursor.at;
  cursor.skip(Math.max(0, trailer - start) + 20);
  const blocks: Buffer[] = [];
  let size = 0;
  for (let left = cursor.unsigned(4); left > 0; left--) {
    cursor.skip(20);
    const end = start + cursor.unsigned(4);
    blocks.push(inflate(cursor.file, cursor.bytes.subarray(start, end), size));
    size += blocks[blocks.length - 1].length;
    start = end;
  }
  return Buffer.concat(blocks);
}

/** The rows, one after another, with 8 bytes for each number. */
export function readRows(cursor: Cursor, { compression, bias }: Dictionary): Buffer {
  if (![0, 1, 2].includes(compression)) throw cursor.damaged("it is packed in an unknown way");
  const stored = compression === 2 ? inflateBlocks(cursor) : cursor.bytes.subarray(cursor.at);
  return compression === 0 ? stored : expand(cursor, stored, bias);
}
