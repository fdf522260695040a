// A table seen through its layout, so that readers ask for columns by our names alone.
import { InputError } from "@certeq/task";
import { Faults, list, quote } from "../faults.ts";
import { type DecimalMark, numberReader, type Parsed, parseNumber } from "../numbers.ts";
import { type Cell, type Column, cellAt, everyRow, findColumn, groupRows, type Table, withColumn } from "../table.ts";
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
  readonly faults: Faults;
  readonly parse: (column: Column) => Parsed;
  /** The columns that have been asked for. The others are possible covariates. */
  readonly used: Set<Column>;
  /** The codes of a column that has one value. */
  readonly #constant: Int32Array;

  /** A view of another source, with the same rows, shares its faults and its used columns. */
  constructor(
    table: Table,
    { name, layout, filtered, decimal, cleanIds = false, within = [] }: Setting,
    viewed?: Source,
  ) {
    this.table = table;
    this.layout = layout;
    this.layoutName = name;
    this.filtered = filtered;
    this.cleanIds = cleanIds;
    // z-Tree numbers the periods afresh in each treatment.
    this.within = table.origin === "z-Tree" ? [...within, "treatment"] : within;
    this.parse = viewed?.parse ?? numberReader(table, decimal);
    this.faults = viewed?.faults ?? new Faults();
    this.used = viewed?.used ?? new Set();
    this.#constant = viewed ? viewed.#constant : new Int32Array(table.lines.length);
  }

  /** The same rows under a part of the layout, such as one option, which messages name. */
  withLayout(part: string, layout: Layout): Source {
    return new Source(
      this.table,
      { name: `${this.layoutName}, ${part}`, layout: { ...this.layout, ...layout }, filtered: 0 },
      this,
    );
  }

  /** The same rows with more columns, each of one value, that a part of the layout gives. */
  withValues(part: string, values: Readonly<Record<string, Cell>>): Source {
    const name = `${this.layoutName}, ${part}`;
    const added = Object.entries(values).map(([own, cell]) => ({
      name: own,
      cells: [cell],
      codes: this.#constant,
      locate: (): string => `${name}, column ${quote(own)}`,
    }));
    const table = { ...added.reduce(withColumn, this.table), file: `${this.table.file}, with ${part} of its layout,` };
    return new Source(table, { name, layout: this.layout, filtered: 0 }, this);
  }

  isMapped(field: string): boolean {
    return this.layout.columns?.[field] !== undefined;
  }

  /** Like `find`, but the column stays a possible covariate. */
  peek(field: string): Column | undefined {
    const before = new Set(this.used);
    const column = this.find(field);
    for (const own of this.used) if (!before.has(own)) this.used.delete(own);
    return column;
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
    return { name: field, cells: [constant], codes: this.#constant, locate };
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
