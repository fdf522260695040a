import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import { nameKey } from "../table.ts";
import type { Expects } from "./header.ts";

/** What a reader is told about the table that is wanted. */
export interface Request {
  readonly expects: Expects;
  /** Which of a file's several tables: a workbook's sheet, one of z-Tree's tables, or one of R's data frames. */
  readonly sheet?: string;
  /** The names of the columns, where the file has no header. If there are none, the columns are numbered. */
  readonly names?: readonly string[];
}

/** The table that the user asked for, by name or by number from 1. `noun` is what the format calls its tables. */
export function namedPart<Part extends { readonly name: string; readonly hidden?: boolean }>(
  file: string,
  parts: readonly Part[],
  wanted: string,
  noun: string,
): Part {
  const part =
    parts.find(({ name }) => name === wanted) ??
    parts.find(({ name }) => nameKey(name) === nameKey(wanted)) ??
    parts.filter(({ hidden }) => !hidden)[Number(wanted) - 1];
  if (part) return part;
  const names = list(parts.map(({ name }) => name));
  throw new InputError(`${file} has no ${noun} ${quote(wanted)}. Its ${noun}s are ${names}.`);
}

/** Tables with hardly an expected name are passed over, but between two tables of data only the user can choose. */
export function likelyPart<Part extends { readonly name: string; readonly matches: number }>(
  file: string,
  parts: readonly Part[],
  noun: string,
): Part {
  const likely = parts.filter(({ matches }) => matches > 1);
  const candidates = likely.length > 0 ? likely : parts;
  if (candidates.length === 1) return candidates[0];
  const names = list(candidates.map(({ name }) => name));
  throw new InputError(`${file} has tables on several ${noun}s: ${names}. Choose one with \`sheet\`.`);
}
