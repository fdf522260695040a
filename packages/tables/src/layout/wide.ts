// A wide table has one column a question, or one column a subject. Either is read as one row an answer.
import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import { checkShape } from "../limits.ts";
import { type Column, findColumn, nameKey, pickRows, type Table, withColumn } from "../table.ts";
import { isKnownName } from "./known.ts";
import { patternMatcher } from "./pattern.ts";
import { type Layout, namesIn } from "./schema.ts";

export const QUESTION = "{question}";
export const SUBJECT = "{sid}";

/** The column names in a layout that stand for one column a question, or a subject. The answer's comes first. */
export const patternsIn = (layout: Layout, blank: string): string[] =>
  namesIn(layout).filter((name) => name.includes(blank));

/** Gives the number that stands for the question in a column's name, if the name fits the pattern. */
export const questionMatcher = (pattern: string): ((name: string) => string[] | undefined) =>
  patternMatcher(pattern, "\\d+");

/** One column of the long table from one column a question or subject. */
function interleave(name: string, parts: readonly Column[]): Column {
  const codes = new Int32Array(parts.length * parts[0].codes.length);
  let offset = 0;
  for (const [i, part] of parts.entries()) {
    for (let row = 0; row < part.codes.length; row++) codes[row * parts.length + i] = offset + part.codes[row];
    offset += part.cells.length;
  }
  // Each question may have its own value labels, so a code is kept only where they all agree on it.
  const all = parts.flatMap(({ labels = [] }) => [...labels]);
  const labels = new Map(all);
  for (const [value, label] of all) if (labels.get(value) !== label) labels.delete(value);
  const locate = (row: number): string => parts[row % parts.length].locate(Math.floor(row / parts.length));
  return { name, cells: parts.flatMap(({ cells }) => cells), codes, labels, locate };
}

/** What stands for `blank` in the table's names. A column that has another use is no subject's. */
function valuesOfBlank(table: Table, layout: Layout, blank: string, pattern: string): string[] {
  if (blank === QUESTION && layout.questions) return Object.keys(layout.questions);
  const taken = new Set([...namesIn(layout), "question", "file"].map(nameKey));
  const names = table.columns.map(({ name }) => name);
  const matched =
    blank === QUESTION
      ? names.map(questionMatcher(pattern))
      : names.filter((name) => !taken.has(nameKey(name)) && !isKnownName(name)).map(patternMatcher(pattern, ".+"));
  return [...new Set(matched.flatMap((values) => values?.[0] ?? []))];
}

export function lengthen(table: Table, layout: Layout, layoutName: string): Table {
  const [blank, second] = [QUESTION, SUBJECT].filter((one) => patternsIn(layout, one).length > 0);
  if (!blank) return table;
  if (second) throw new InputError(`${layoutName}: the columns can be one a question or one a subject, but not both.`);
  const patterns = patternsIn(layout, blank);
  const missing = (name: string): never => {
    const names = list(table.columns.map((column) => column.name));
    throw new InputError(`${table.file} has no column ${quote(name)}, which ${layoutName} asks for. It has ${names}.`);
  };
  const values = valuesOfBlank(table, layout, blank, patterns[0]);
  if (values.length === 0) missing(patterns[0]);
  const parts = patterns.map((pattern) =>
    values
      .map((value) => pattern.replaceAll(blank, () => value))
      .map((name) => findColumn(table, name) ?? missing(name)),
  );
  const spread = new Set(parts.flat());
  const others = table.columns.filter((column) => !spread.has(column));
  const rows = table.lines.length * values.length;
  checkShape(table.file, rows, others.length + patterns.length);

  const codes = new Int32Array(rows).map((_, row) => row % values.length);
  const added = patterns.map((pattern, i) => interleave(pattern, parts[i]));
  const long = pickRows(
    { ...table, columns: others },
    codes.map((_, row) => Math.floor(row / values.length)),
  );
  const key = { name: blank.slice(1, -1), cells: values, codes, locate: added[0].locate };
  return withColumn({ ...long, columns: [...long.columns, ...added] }, key);
}
