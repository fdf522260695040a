import { attributeOf, nameKey } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { quote } from "./faults.ts";
import type { Sittings } from "./field/sittings.ts";

/** Text is trimmed and never empty. Numbers come only from formats that store them as such. */
export type Cell = string | number | null;

/** Experiments repeat few values many times, so a column keeps each once, and each is parsed once. */
export interface Column {
  readonly name: string;
  readonly cells: readonly Cell[];
  /** For each row, a position in `cells`. */
  readonly codes: Int32Array;
  /** Value labels, as Stata and SPSS have. */
  readonly labels?: ReadonlyMap<Cell, string>;
  /** The code of the rows whose own file or header has no such column. */
  readonly absent?: number;
  /** The columns that an id is made of, where it has several. */
  readonly parts?: readonly Column[];
  /** The file, row and column that a row's cell came from. */
  readonly locate: (row: number) => string;
}

export interface Table {
  readonly file: string;
  readonly columns: readonly Column[];
  /** For each row, its number in the file as a spreadsheet or Stata shows it. */
  readonly lines: Int32Array;
  /** Whether the file's form implies a decimal point. Semicolons and tabs are used with either mark. */
  readonly impliesPoint?: boolean;
  /** The program that wrote the file, where that tells what its columns mean. */
  readonly origin?: "z-Tree" | "BIDS" | "Qualtrics" | "oTree" | "jsPsych" | "the questionnaire";
  /** In an export of the questionnaire, who did not finish. */
  readonly sittings?: Sittings;
  /** For each row, 1 if it is a line of text with fewer cells than its header. */
  readonly short?: Uint8Array;
  /** In a table of several files, the file of each row. */
  readonly files?: Column;
  /** Whether those files have different forms, so that the decimal mark of one says nothing of another's. */
  readonly hasMixedForms?: boolean;
  /** Files beside those that were read, and of their kind. */
  readonly passedOver?: readonly string[];
  /** After a join: the names of the columns added, and what to tell about each row that found no partner. */
  readonly joined?: readonly string[];
  readonly unmatched?: Column;
  /** Rows of units above the data, and of totals or notes below it. */
  readonly notes: number;
}

export const cellAt = (column: Column, row: number): Cell => column.cells[column.codes[row]];

export const locator =
  (file: string, lines: Int32Array, name: string) =>
  (row: number): string =>
    `${file}, row ${lines[row]}, column ${quote(name)}`;

export { nameKey };

/** The table of a format that holds nothing but rows of data, which are numbered from 1. */
export function numberedTable(file: string, rows: number, columns: readonly Omit<Column, "locate">[]): Table {
  const lines = new Int32Array(rows).map((_, row) => row + 1);
  return { file, lines, notes: 0, columns: columns.map((own) => ({ ...own, locate: locator(file, lines, own.name) })) };
}

/** What matches the columns of two headers. A name that comes again in one header is matched by its turn. */
export function columnKeys(names: readonly string[]): string[] {
  const turns = new Map<string, number>();
  return names.map(nameKey).map((key) => {
    const turn = (turns.get(key) ?? 0) + 1;
    turns.set(key, turn);
    return `${key} ${turn}`;
  });
}

export function findColumn(table: Table, name: string): Column | undefined {
  const key = nameKey(name);
  const exact = table.columns.filter((column) => column.name === name);
  const [first, ...others] = exact.length > 0 ? exact : table.columns.filter((column) => nameKey(column.name) === key);
  if (others.some((other) => other.codes.some((_, row) => cellAt(other, row) !== cellAt(first, row)))) {
    throw new InputError(`${table.file} has ${others.length + 1} columns named ${quote(name)}. Rename all but one.`);
  }
  return first;
}

/** Adds a column, in the place of any that has its name. */
export function withColumn(table: Table, column: Column): Table {
  return { ...table, columns: [...table.columns.filter(({ name }) => name !== column.name), column] };
}

export function pickCells(column: Column, rows: Int32Array): Column {
  return { ...column, codes: rows.map((row) => column.codes[row]), locate: (row) => column.locate(rows[row]) };
}

export function pickRows(table: Table, rows: Int32Array): Table {
  const columns = table.columns.map((column) => pickCells(column, rows));
  const [unmatched, files] = [table.unmatched, table.files].map((column) => column && pickCells(column, rows));
  const short = table.short && Uint8Array.from(rows, (row) => table.short?.[row] ?? 0);
  return { ...table, columns, unmatched, files, short, lines: rows.map((row) => table.lines[row]) };
}

export function rowsWhere(length: number, test: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(length);
  let kept = 0;
  for (let row = 0; row < length; row++) if (test(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}

export const everyRow = (table: Table): Int32Array => table.lines.map((_, row) => row);

/** Replaces each key, all below `range`, by its place among the distinct ones. Gives the row of the first of each. */
function renumber(keys: Float64Array, range: number, rows: Int32Array): number[] {
  // A table with open addressing. A Map takes five times as long once there are a million keys.
  const bits = 33 - Math.clz32(Math.min(range, keys.length));
  const [slots, found] = [new Int32Array(2 ** bits).fill(-1), new Float64Array(Math.min(range, keys.length))];
  const firsts: number[] = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    let slot = Math.imul(Math.imul(key / 2 ** 32, 0x85ebca6b) ^ key, 0x9e3779b1) >>> (32 - bits);
    while (slots[slot] >= 0 && found[slots[slot]] !== key) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) {
      slots[slot] = firsts.push(rows[i]) - 1;
      found[slots[slot]] = key;
    }
    keys[i] = slots[slot];
  }
  return firsts;
}

function appendDigits(keys: Float64Array, { cells, codes }: Column, rows: Int32Array): void {
  for (let i = 0; i < keys.length; i++) keys[i] = keys[i] * cells.length + codes[rows[i]];
}

/** Groups the given rows by their codes in `columns`. Returns each one's group, and each group's first row. */
export function groupRows(columns: readonly Column[], rows: Int32Array): { groups: Int32Array; firsts: number[] } {
  // The codes are the digits of one number, which is renumbered before it can lose any.
  const keys = new Float64Array(rows.length);
  let range = 1;
  for (const column of columns) {
    if (range * column.cells.length > Number.MAX_SAFE_INTEGER) {
      const firsts = renumber(keys, range, rows);
      // Further columns cannot part rows that are all apart.
      if (firsts.length === rows.length) return { groups: new Int32Array(keys), firsts };
      range = firsts.length;
    }
    appendDigits(keys, column, rows);
    range *= column.cells.length;
  }
  const firsts = renumber(keys, range, rows);
  return { groups: new Int32Array(keys), firsts };
}

/** A column can hold one value under several codes, as when it is also written with a space, or 12 as 12.0. */
function withOneCodeEach(column: Column): Column {
  const plain = column.cells.map((cell) =>
    String(cell)
      .normalize("NFC")
      .replace(/^(\d+)\.0$/, "$1"),
  );
  const { codes } = attributeOf(plain);
  return { ...column, codes: column.codes.map((code) => codes[code]) };
}

/** As `groupRows`, where it matters that equal values never fall into two groups. */
export const groupByValues = (columns: readonly Column[], rows: Int32Array): ReturnType<typeof groupRows> =>
  groupRows(columns.map(withOneCodeEach), rows);
