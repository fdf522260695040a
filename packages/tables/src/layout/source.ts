// A table seen through its layout, so that readers ask for columns by our names alone.
import { InputError, parseInput } from "@certeq/task";
import { Faults, list, quote } from "../faults.ts";
import { type DecimalMark, numberReader, type Parsed, parseNumber } from "../numbers.ts";
import { readTable } from "../read/table-file.ts";
import { readYaml } from "../read/yaml.ts";
import { type Column, findColumn, nameKey, type Table } from "../table.ts";
import { isKnownName, knownLayout } from "./known.ts";
import { type Layout, layoutSchema } from "./schema.ts";

export interface TableOptions {
  /** A layout, or the path of a YAML file that holds one. */
  readonly layout?: string | Layout;
  /** A workbook's sheet, by name or by number from 1. */
  readonly sheet?: string;
  /** Leave indifferent answers out (the default), or count each as half a choice each way. */
  readonly indifference?: "omit" | "half";
  /** Settles numbers such as 1.234 where the file itself does not. */
  readonly decimal?: DecimalMark;
}

/** What single precision can leave in a probability. */
export const NOISE = 1e-6;

export class Source {
  readonly table: Table;
  readonly layout: Layout;
  readonly layoutName: string;
  /** Rows that the layout's `where` left out. */
  readonly filtered: number;
  readonly faults = new Faults();
  readonly parse: (column: Column) => Parsed;
  /** The columns that have been asked for. The others are possible covariates. */
  readonly used = new Set<Column>();

  constructor(table: Table, layout: Layout, layoutName: string, filtered: number, decimal?: DecimalMark) {
    this.table = table;
    this.layout = layout;
    this.layoutName = layoutName;
    this.filtered = filtered;
    this.parse = numberReader(table, decimal);
  }

  /** The column or constant that stands for one of our names: the layout's, else the column of that name. */
  find(field: string): Column | undefined {
    const given = this.layout.columns?.[field];
    const column = typeof given === "number" ? undefined : findColumn(this.table, given ?? field);
    if (column) this.used.add(column);
    if (column || given === undefined) return column;
    const constant = typeof given === "number" ? given : parseNumber(given, "point");
    if (Number.isNaN(constant)) return undefined;
    const locate = (): string => `${this.layoutName}, columns.${field}`;
    return { name: field, cells: [constant], codes: new Int32Array(this.table.lines.length), locate };
  }

  /** Like `find`, but a column that the layout names must be there. */
  optional(field: string): Column | undefined {
    return this.layout.columns?.[field] === undefined ? this.find(field) : this.require([field])[0];
  }

  require(fields: readonly string[]): Column[] {
    const columns = fields.map((field) => this.find(field));
    const absent = fields.filter((_, i) => !columns[i]).map((field) => String(this.layout.columns?.[field] ?? field));
    if (absent.length === 0) return columns as Column[];
    const { file, columns: present } = this.table;
    throw new MissingColumns(
      `${file} has no column ${list(absent)}. Its columns are ${list(present.map(({ name }) => name))}.\n` +
        `Rename them, or name them in a --layout file. certeq check ${quote(file)} prints one to start from.`,
      this.table,
    );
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
      if (!(p < -NOISE || p > 1 + NOISE)) return Math.min(Math.max(p, 0), 1);
      const remedy = p > 1 && p <= 100 ? `Write ${p}% for percent, or put percent: true in a layout` : "Correct it";
      this.fault(column, row, `${written} is not between 0 and 1. ${remedy}`);
      return Number.NaN;
    };
  }

  fault(column: Column, row: number, problem: string): void {
    this.faults.add(column.name, row, () => `${column.locate(row)}: ${problem}.`);
  }
}

/** Carries the table, so that a layout can be suggested for it. */
export class MissingColumns extends InputError {
  readonly table: Table;

  constructor(message: string, table: Table) {
    super(message);
    this.table = table;
    Object.defineProperty(this, "table", { enumerable: false });
  }
}

export async function openSource(file: string, options: TableOptions, names: readonly string[] = []): Promise<Source> {
  const given =
    typeof options.layout === "string"
      ? await readYaml(options.layout, layoutSchema)
      : options.layout && parseInput(layoutSchema, options.layout, "the layout");
  const keys = new Set([...names, ...Object.values(given?.columns ?? {})].map((name) => nameKey(String(name))));
  const table = await readTable(file, (name) => keys.has(nameKey(name)) || isKnownName(name), options.sheet);
  const { name, layout } = given
    ? { name: typeof options.layout === "string" ? options.layout : "the layout", layout: given }
    : knownLayout(table);
  return new Source(table, layout, name, 0, options.decimal);
}
