import { InputError } from "@certeq/task";
import * as z from "zod";
import { checkShape, LIMITS, mebibytes } from "../limits.ts";
import type { Cell, Table } from "../table.ts";
import { NamedColumns } from "./named-columns.ts";
import { decodeText } from "./text.ts";

const rowsSchema = z.array(z.custom<Record<string, unknown>>((row) => typeof row === "object" && row !== null));

function cellOf(value: unknown): Cell | undefined {
  if (typeof value === "string" || typeof value === "number") return value;
  return value == null ? undefined : JSON.stringify(value);
}

/** A list with one object a row, as jsPsych saves. A row need not have every key. */
export function readJson(file: string, bytes: Buffer): Table {
  if (bytes.length > LIMITS.jsonBytes) {
    throw new InputError(`${file} is past the limit of ${mebibytes(LIMITS.jsonBytes)} for JSON. Save it as CSV.`);
  }
  const columns = new NamedColumns(file);
  try {
    const rows = rowsSchema.parse(JSON.parse(decodeText(bytes)));
    const keys = new Set<string>();
    for (const row of rows) for (const key of Object.keys(row)) keys.add(key);
    checkShape(file, rows.length, keys.size);
    const names = [...keys];
    columns.setHeader(names);
    for (const [i, row] of rows.entries()) {
      columns.add(
        names.map((name) => (Object.hasOwn(row, name) ? cellOf(row[name]) : undefined)),
        i + 1,
      );
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${file} is damaged JSON, or is not one list with an object for each row. Save it as CSV.`);
  }
  return columns.finish();
}
