// A table seen through its layout, so that readers ask for columns by our names alone.
import { InputError } from "@certeq/task";
import { Faults, list } from "../faults.ts";
import { type DecimalMark, numberReader, type Parsed, parseNumber } from "../numbers.ts";
import { type Column, cellAt, everyRow, findColumn, groupRows, type Table } from "../table.ts";
import type { Layout } from "./schema.ts";

interface Setting {
  readonly name: string;
  readonly layout: Layout;
  readonly filtered: number;
  readonly decimal?: DecimalMark;
  readonly cleanIds?: boolean;
  readonly within?: readonly string[];
}

/** What single precision can leave in a probability. */
export const NOISE = 1e-6;

export class Source {
  readonly table: Table;
  readonly layout: Layout;
  readonly layoutName: string;
  /** Rows that the layout's `where` left out. */
  readonly filtered: number;
  /** Whether certeq wrote the ids, so that none is missing or needs tidying. */
  readonly cleanIds: boolean;
  /** Columns that tell a subject's sittings apart. */
  readonly within: readonly string[];
  readonly faults = new Faults();
  readonly parse: (column: Column) => Parsed;
  /** The columns that have been asked for. The others are possible covariates. */
  readonly used = new Set<Column>();

  constructor(table: Table, { name, layout, filtered, decimal, cleanIds = false, within = [] }: Setting) {
    this.table = table;
    this.layout = layout;
    this.layoutName = name;
    this.filtered = filtered;
    this.cleanIds = cleanIds;
    // z-Tree numbers the periods afresh in each treatment.
    this.within = table.origin === "z-Tree" ? [...within, "treatment"] : within;
    this.parse = numberReader(table, decimal);
  }

  /** The column or constant that stands for one of our names: the layout's, else the column of that name. */
  find(field: string): Column | undefined {
    const given = this.layout.columns?.[field];
    if (Array.isArray(given)) return this.#joined(given);
    if (typeof given === "object") return this.#negative(given.negative);
    const column = typeof given === "number" ? undefined : findColumn(this.table, given ?? field);
    if (column) this.used.add(column);
    if (column || given === undefined) return column;
    const constant = typeof given === "number" ? given : parseNumber(given, "point");
    if (Number.isNaN(constant)) return undefined;
    const locate = (): string => `${this.layoutName}, columns.${field}`;
    return { name: field, cells: [constant], codes: new Int32Array(this.table.lines.length), locate };
  }

  /** An id of several columns. All but the last, such as the session, may still be covariates. */
  #joined(names: readonly string[]): Column | undefined {
    const parts = names.map((name) => findColumn(this.table, name)).filter((part) => part !== undefined);
    if (parts.length < names.length) return undefined;
    const last = parts[parts.length - 1];
    this.used.add(last);
    const { groups, firsts } = groupRows(parts, everyRow(this.table));
    const values = firsts.map((row) => parts.map((part) => cellAt(part, row)));
    const cells = values.map((own) => (own.includes(null) ? null : own.join("_")));
    return { name: last.name, cells, codes: groups, parts, locate: last.locate };
  }

  /** Amounts as losses, whichever sign they are written with. */
  #negative(name: string): Column | undefined {
    const column = findColumn(this.table, name);
    if (!column) return undefined;
    this.used.add(column);
    const cells = this.parse(column).map((value, i) =>
      typeof value === "number" ? 0 - Math.abs(value) : column.cells[i],
    );
    return { ...column, cells };
  }

  /** Like `find`, but a column that the layout names must be there. */
  optional(field: string): Column | undefined {
    return this.layout.columns?.[field] === undefined ? this.find(field) : this.require([field])[0];
  }

  require(fields: readonly string[]): Column[] {
    const columns = fields.map((field) => this.find(field));
    const absent = fields.filter((_, i) => !columns[i]).flatMap((field) => this.layout.columns?.[field] ?? field);
    if (absent.length === 0) return columns as Column[];
    const names = new Set(absent.map((given) => (typeof given === "object" ? given.negative : String(given))));
    for (const name of names) if (findColumn(this.table, name)) names.delete(name);
    const present = this.table.columns.map(({ name }) => name);
    throw new MissingColumns(
      `${this.table.file} has no column ${list([...names])}. Its columns are ${list(present, 40)}.`,
      "Rename them, or name them in a `layout` file. For unknown columns, the check command suggests one.",
    );
  }

  /** Refuses any of the rows that a join found no partner for. */
  requireMatched(rows: Int32Array): void {
    const { unmatched } = this.table;
    if (!unmatched) return;
    const problems = rows.filter((row) => cellAt(unmatched, row) !== null);
    for (const row of problems) this.fault(unmatched, row, String(cellAt(unmatched, row)));
    if (problems.length > 0) this.faults.throwIfAny();
  }

  /** Reads a column's numbers by row. A cell that is no number, or is missing with no `fallback`, is a fault and NaN. */
  numbers(column: Column): (row: number, fallback?: number) => number {
    const parsed = this.parse(column);
    return (row, fallback) => {
      const value = parsed[column.codes[row]] ?? fallback ?? "a number is missing. Fill it in, or remove the row";
      if (typeof value === "number") return value;
      this.fault(column, row, value);
      return Number.NaN;
    };
  }

  /** Like `numbers`, for values from 0 to 1. */
  probabilities(column: Column): (row: number, fallback?: number) => number {
    const numberAt = this.numbers(column);
    const isConstant = !this.used.has(column);
    const inPercent = column.cells.map((cell) => this.layout.percent && !isConstant && !/[%/]/.test(String(cell)));
    return (row, fallback) => {
      const written = numberAt(row, fallback);
      const p = inPercent[column.codes[row]] ? written / 100 : written;
      if (!(p < -NOISE || p > 1 + NOISE)) return Math.max(p, 0);
      const remedy = p > 1 && p <= 100 ? `Write ${p}% for percent, or put percent: true in a layout` : "Correct it";
      this.fault(column, row, `${written} is not between 0 and 1. ${remedy}`);
      return Number.NaN;
    };
  }

  fault(column: Column, row: number, problem: string): void {
    this.faults.add(column.name, row, () => `${column.locate(row)}: ${problem}.`);
  }
}

/** The fault that a layout mends. `problem` is the message without its remedy. */
export class MissingColumns extends InputError {
  readonly problem: string;

  constructor(problem: string, remedy: string) {
    super(`${problem}\n${remedy}`);
    this.problem = problem;
  }
}
