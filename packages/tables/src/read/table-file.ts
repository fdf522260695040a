import { InputError } from "@certeq/task";
import { LIMITS } from "../limits.ts";
import type { Table } from "../table.ts";
import { readBytes } from "./bytes.ts";
import { readCsv } from "./csv.ts";
import type { Expects } from "./grid.ts";

export async function readTable(file: string, expects: Expects, _sheet?: string): Promise<Table> {
  const table = await readCsv(file, await readBytes(file, LIMITS.bytes), expects);
  if (table.lines.length === 0) throw new InputError(`${file} is empty: it has a header and no rows.`);
  return table;
}
