import { InputError } from "@certeq/task";
import { LIMITS } from "../limits.ts";
import type { Table } from "../table.ts";
import { readBytes } from "./bytes.ts";
import { readCsv } from "./csv.ts";
import type { Expects } from "./header.ts";

/** The first bytes tell the format, whatever the file is called. Readers other than CSV's load only when needed. */
async function readAnyFormat(file: string, expects: Expects, sheet?: string): Promise<Table> {
  const bytes = await readBytes(file, LIMITS.bytes);
  const start = bytes.toString("latin1", 0, 11);
  if (start.startsWith("PK\x03\x04"))
    return (await import("../xlsx/read.ts")).readXlsx(file, bytes, { expects, sheet });
  if (start.startsWith("\xD0\xCF\x11\xE0")) {
    throw new InputError(`${file} is an old .xls workbook, or has a password. Save it as a plain .xlsx or as CSV.`);
  }
  const isOldStata = bytes[0] >= 102 && bytes[0] <= 115 && bytes[1] <= 2 && bytes[2] === 1;
  if (start === "<stata_dta>" || isOldStata) return (await import("../stata/read.ts")).readDta(file, bytes);
  return readCsv(file, bytes, { expects, sheet });
}

export async function readTable(file: string, expects: Expects, sheet?: string): Promise<Table> {
  const table = await readAnyFormat(file, expects, sheet);
  if (table.lines.length === 0) throw new InputError(`${table.file} is empty: it has a header and no rows.`);
  return table;
}
