// Wide exports have one row a subject and one column a question. They are read as one row an answer.
import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import { checkShape } from "../limits.ts";
import { type Cell, type Column, findColumn, pickRows, type Table } from "../table.ts";
import { patternMatcher } from "./pattern.ts";
import type { Layout } from "./schema.ts";

export const QUESTION = "{question}";

/** The column names in a layout that stand for one column a question. */
export function patternsIn({ columns = {}, where = {} }: Layout): string[] {
  const { choice, choiceL, bought, ...others } = columns;
  const names = [choice, choiceL, bought, ...Object.values(others), ...Object.keys(where)].flat();
  return [...new Set(names.map((name) => (typeof name === "object" ? name.negative : String(name))))].filter((name) =>
    name.includes(QUESTION),
  );
}

/** Gives the number that stands for the question in a column's name, if the name fits the pattern. */
export const questionMatcher = (pattern: string): ((name: string) => string[] | undefined) =>
  patternMatcher(pattern, "\\d+");

/** One column of the long table from one column a question. */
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

export function lengthen(table: Table, layout: Layout, layoutName: string): Table {
  const patterns = patternsIn(layout);
  if (patterns.length === 0) {
    if (!layout.questions) return table;
    throw new InputError(
      `${layoutName} lists questions. Put ${QUESTION} in the answer's name, as in choice_${QUESTION}.`,
    );
  }
  const names = table.columns.map(({ name }) => name);
  const questions = layout.questions
    ? Object.keys(layout.questions)
    : [...new Set(names.map(questionMatcher(patterns[0])).flatMap((values) => values?.[0] ?? []))];
  const missing = (name: string): never => {
    throw new InputError(
      `${table.file} has no column ${quote(name)}, which ${layoutName} asks for. It has ${list(names)}.`,
    );
  };
  if (questions.length === 0) missing(patterns[0]);
  const parts = patterns.map((pattern) =>
    questions
      .map((question) => pattern.replaceAll(QUESTION, question))
      .map((name) => findColumn(table, name) ?? missing(name)),
  );
  const spread = new Set(parts.flat());
  const others = table.columns.filter((column) => !spread.has(column));
  const rows = table.lines.length * questions.length;
  checkShape(table.file, rows, others.length + patterns.length);

  const codes = new Int32Array(rows).map((_, row) => row % questions.length);
  const perQuestion = (name: string, cells: Cell[]): Column => {
    return {
      name,
      cells,
      codes,
      locate: (row) => `${layoutName}, question ${questions[codes[row]]}, column ${quote(name)}`,
    };
  };
  const given = questions.map((question) => layout.questions?.[question] ?? {});
  const added = [
    ...patterns.map((pattern, i) => interleave(pattern, parts[i])),
    perQuestion("question", questions),
    ...[...new Set(given.flatMap(Object.keys))].map((name) =>
      perQuestion(
        name,
        given.map((values) => values[name] ?? null),
      ),
    ),
  ];
  const long = pickRows(
    { ...table, columns: others },
    codes.map((_, row) => Math.floor(row / questions.length)),
  );
  return { ...long, columns: [...long.columns, ...added] };
}
