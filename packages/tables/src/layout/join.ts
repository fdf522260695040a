import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, posix } from "node:path";
import { InputError } from "@certeq/task";
import { Faults, list, quote } from "../faults.ts";
import { type InputFile, namedFile } from "../files/list.ts";
import { checkShape } from "../limits.ts";
import {
  type Cell,
  type Column,
  cellAt,
  everyRow,
  findColumn,
  groupRows,
  pickCells,
  type Table,
  withColumn,
} from "../table.ts";
import { codeKey } from "./codes.ts";
import { type Join, joinKeys } from "./schema.ts";

/**
 * Looks for the pairs' file among the files `found` in a folder or an archive, then beside the path that was given,
 * then beside the layout, then in the current folder. With no name, the pairs are in the file of answers.
 */
export function joinedFile(
  name: string | undefined,
  found: readonly InputFile[],
  given: string,
  layoutFile: string,
): InputFile {
  if (name === undefined) return found[0];
  if (isAbsolute(name)) return namedFile(name);
  const among = found.find(({ inside }) => inside !== undefined && `/${inside}`.endsWith(`/${posix.normalize(name)}`));
  const places = [given, layoutFile, "."].map((beside) => join(dirname(beside), name));
  return among ?? namedFile(places.find(existsSync) ?? places[0]);
}

/** Pairs that have no column `question` are numbered in the order of their rows. */
function numbered(pairs: Table): Table {
  if (findColumn(pairs, "question")) return pairs;
  const codes = everyRow(pairs);
  return withColumn(pairs, {
    name: "question",
    cells: Array.from(codes, (row) => row + 1),
    codes,
    locate: () => pairs.file,
  });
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
export function joinTables(table: Table, pairs: Table, spec: Join): Table {
  const other = spec.on === undefined ? numbered(pairs) : pairs;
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

  // A row that an earlier join found no partner for stays reported.
  const { groups, firsts } = groupRows(table.unmatched ? [...keys, table.unmatched] : keys, everyRow(table));
  const partner = firsts.map((row) => partners.get(keyAt(keys, row)));
  const rows = groups.map((group) => partner[group] ?? 0);
  const problems = firsts.map(
    (row, group): Cell =>
      partner[group] === undefined
        ? `${other.file} has no row with ${describe(keys, row)}. Add it there`
        : table.unmatched
          ? cellAt(table.unmatched, row)
          : null,
  );
  const added = other.columns.filter((column) => !otherKeys.includes(column)).map((column) => pickCells(column, rows));
  const unmatched = { name: keys[0].name, cells: problems, codes: groups, locate: keys[0].locate };
  return {
    ...table,
    columns: [...table.columns, ...added],
    joined: [...(table.joined ?? []), ...added.map(({ name }) => name)],
    unmatched,
  };
}
