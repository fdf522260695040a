import { InputError, parseInput } from "@certeq/task/internal";
import { list, quote } from "../faults.ts";
import type { DecimalMark } from "../numbers.ts";
import { type Expects, remembering } from "../read/header.ts";
import { readTable } from "../read/table-file.ts";
import { readYaml } from "../read/yaml.ts";
import { spreadsheetError } from "../spreadsheet-errors.ts";
import { cellAt, findColumn, nameKey, pickRows, rowsWhere, type Table } from "../table.ts";
import { matchCodes } from "./codes.ts";
import { joinedFile, joinKeys, joinTables } from "./join.ts";
import { isKnownName, knownLayout } from "./known.ts";
import { lengthen, patternsIn, questionMatcher } from "./questions.ts";
import { type Layout, layoutSchema } from "./schema.ts";
import { Source } from "./source.ts";

export interface TableOptions {
  /** A layout, or the path of a YAML file that holds one. */
  readonly layout?: string | Layout;
  /** A workbook's sheet, by name or by number from 1. */
  readonly sheet?: string;
  /** Leave indifferent answers out (the default), or count each as half a choice each way. */
  readonly indifference?: "omit" | "half";
  /** Settles numbers such as 1.234 where the file itself does not. */
  readonly decimal?: DecimalMark;
  /** Columns that tell a subject's sittings apart, so that each sitting may number its periods afresh. */
  readonly within?: readonly string[];
}

function expectedBy(layout: Layout, others: readonly string[]): Expects {
  const { columns = {}, where = {}, join } = layout;
  const names = [
    ...others,
    ...Object.values(columns).flat(),
    ...Object.keys(where),
    ...(join ? joinKeys(join).flat() : []),
  ];
  const questions = Object.keys(layout.questions ?? {});
  const patterns = patternsIn(layout);
  const filled = patterns.flatMap((pattern) => questions.map((question) => pattern.replaceAll("{question}", question)));
  const keys = new Set([...names, ...filled].filter((name) => typeof name === "string").map(nameKey));
  const matchers = patterns.map(questionMatcher);
  return remembering((name) => keys.has(nameKey(name)) || isKnownName(name) || matchers.some((match) => match(name)));
}

function keepWhere(table: Table, where: NonNullable<Layout["where"]>, layoutName: string): Table {
  const tests = Object.entries(where).map(([name, codes]) => {
    const column = findColumn(table, name);
    if (!column) {
      const present = list(table.columns.map((other) => other.name));
      throw new InputError(`${layoutName}, where: ${table.file} has no column ${quote(name)}. It has ${present}.`);
    }
    const matches = matchCodes(column, codes);
    const flawed = column.cells.findIndex(spreadsheetError);
    if (flawed >= 0) {
      throw new InputError(
        `${column.locate(column.codes.indexOf(flawed))}: ${spreadsheetError(column.cells[flawed])}.`,
      );
    }
    const isJoined = table.joined?.includes(column.name);
    // A row with no partner stays, to be reported.
    return (row: number): boolean =>
      (isJoined && table.unmatched && cellAt(table.unmatched, row) !== null) || matches[column.codes[row]];
  });
  const rows = rowsWhere(table.lines.length, (row) => tests.every((test) => test(row)));
  if (rows.length > 0) return pickRows(table, rows);
  throw new InputError(`${layoutName}, where: no row of ${table.file} has ${JSON.stringify(where)}. Check the values.`);
}

/** Reads a table and gives it the shape that its layout describes. `names` are columns that the caller will ask for. */
export async function openSource(file: string, options: TableOptions, names: readonly string[] = []): Promise<Source> {
  const name = typeof options.layout === "string" ? options.layout : "the layout";
  const layout =
    typeof options.layout === "string"
      ? await readYaml(options.layout, layoutSchema)
      : options.layout && parseInput(layoutSchema, options.layout, name);
  const { decimal, within } = options;
  const expects = expectedBy(layout ?? {}, names);
  let table = await readTable(file, expects, options.sheet ?? layout?.sheet?.toString());
  if (!layout) return new Source(table, { ...knownLayout(table), filtered: 0, decimal, within });

  table = lengthen(table, layout, name);
  const { join, where } = layout;
  if (join) {
    const other = await readTable(joinedFile(join.file, file, name), expects, join.sheet?.toString());
    table = joinTables(table, other, join);
  }
  const kept = where ? keepWhere(table, where, name) : table;
  // A layout that maps no columns leaves them to the known layouts.
  const whole = layout.columns ? layout : { ...knownLayout(table).layout, ...layout };
  return new Source(kept, {
    name,
    layout: whole,
    filtered: table.lines.length - kept.lines.length,
    decimal,
    within,
  });
}
