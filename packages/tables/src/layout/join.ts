import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "@certeq/task";
import { Faults, list, quote } from "../faults.ts";
import { checkShape } from "../limits.ts";
import { type Cell, type Column, cellAt, findColumn, groupRows, pickCells, type Table } from "../table.ts";
import { codeKey } from "./codes.ts";
import type { Layout } from "./schema.ts";

type Join = NonNullable<Layout["join"]>;

/** Each key's name in the table of answers, and in the table of pairs. */
export function joinKeys({ on }: Join): [string, string][] {
  return typeof on === "string" ? [[on, on]] : Array.isArray(on) ? on.map((name) => [name, name]) : Object.entries(on);
}

/** Looks for the pairs' file beside the table of answers, then beside the layout, then in the current folder. */
export function joinedFile(name: string | undefined, file: string, layoutFile: string): string {
  if (name === undefined || isAbsolute(name)) return name ?? file;
  const places = [file, layoutFile, "."].map((beside) => join(dirname(beside), name));
  return places.find(existsSync) ?? places[0];
}

function keyColumns(table: Table, names: readonly string[]): Column[] {
  return names.map((name) => {
    const column = findColumn(table, name);
    if (column) return column;
    const present = list(table.columns.map((other) => other.name));
    throw new InputError(`${table.file} has no column ${quote(name)} to join on. Its columns are ${present}.`);
  });
}

const keyAt = (keys: readonly Column[], row: number): string =>
  JSON.stringify(keys.map((key) => codeKey(cellAt(key, row) ?? "")));
const describe = (keys: readonly Column[], row: number): string =>
  keys.map((key) => `${key.name} ${quote(cellAt(key, row) ?? "")}`).join(" and ");

/** Adds to each row the columns of its one partner in `other`. A row with none is a fault only if it is used. */
export function joinTables(table: Table, other: Table, spec: Join): Table {
  const names = joinKeys(spec);
  const keys = keyColumns(
    table,
    names.map(([own]) => own),
  );
  const otherKeys = keyColumns(
    other,
    names.map(([, theirs]) => theirs),
  );
  checkShape(table.file, table.lines.length, table.columns.length + other.columns.length);
  const faults = new Faults();
  const partners = new Map<string, number>();
  for (const [row, line] of other.lines.entries()) {
    const first = partners.get(keyAt(otherKeys, row));
    if (first === undefined) partners.set(keyAt(otherKeys, row), row);
    else {
      const problem = `row ${other.lines[first]} has ${describe(otherKeys, row)} too`;
      faults.add("twice", line, () => `${other.file}, row ${line}: ${problem}. Keep one, or join on more columns.`);
    }
  }
  faults.throwIfAny();

  const { groups, firsts } = groupRows(
    keys,
    table.lines.map((_, row) => row),
  );
  const partner = firsts.map((row) => partners.get(keyAt(keys, row)));
  const rows = groups.map((group) => partner[group] ?? 0);
  const problems = firsts.map(
    (row, group): Cell =>
      partner[group] === undefined ? `${other.file} has no row with ${describe(keys, row)}. Add it there` : null,
  );
  const added = other.columns.filter((column) => !otherKeys.includes(column)).map((column) => pickCells(column, rows));
  const unmatched = { name: keys[0].name, cells: problems, codes: groups, locate: keys[0].locate };
  return { ...table, columns: [...table.columns, ...added], joined: added.map(({ name }) => name), unmatched };
}
