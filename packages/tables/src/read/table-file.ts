import { InputError } from "@certeq/task";
import { LIMITS } from "../limits.ts";
import type { Table } from "../table.ts";
import { readBytes } from "./bytes.ts";
import { readCsv } from "./csv.ts";
import { readerFor } from "./formats.ts";
import type { Expects } from "./header.ts";
import type { Request } from "./request.ts";

/** The bytes inside a gzip file, or else those given. */
export async function unpacked(file: string, bytes: Buffer): Promise<Buffer> {
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? (await import("./inflate.ts")).inflate(file, bytes) : bytes;
}

export async function parseTable(file: string, bytes: Buffer, request: Request): Promise<Table> {
  const table = await ((await readerFor(file, bytes)) ?? readCsv)(file, bytes, request);
  if (table.lines.length === 0) throw new InputError(`${table.file} is empty: it has a header and no rows.`);
  return table;
}

export async function readTable(file: string, expects: Expects, sheet?: string): Promise<Table> {
  return parseTable(file, await unpacked(file, await readBytes(file, LIMITS.bytes)), { expects, sheet });
}
