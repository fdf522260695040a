import {
  type Attributes,
  type Choices,
  type Covariates,
  type Lottery,
  nameKey,
  onlyPairs,
  type Pair,
} from "@certeq/model/internal";
import { escapeFormula } from "../formula-escape.ts";

/** Numbers round-trip. Booleans are 1 and 0. What is absent, NaN included, is an empty cell. */
function csvCell(value: unknown): string {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value).replace("Infinity", "Inf");
  if (typeof value === "boolean") return value ? "1" : "0";
  const text = escapeFormula(String(value ?? ""));
  // Semicolons and tabs too: a spreadsheet in another locale would start a new cell there.
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (values: readonly unknown[]): string => values.map(csvCell).join(",");
const csvText = (header: readonly string[], lines: readonly string[]): string =>
  `${[csvLine(header), ...lines].join("\n")}\n`;

/** Rows as CSV. The columns are by default every key, in order of first appearance. */
export function toCsv(rows: readonly object[], columns?: readonly string[]): string {
  const keys = new Set(columns);
  if (!columns) for (const row of rows) for (const key of Object.keys(row)) keys.add(key);
  const names = [...keys];
  return csvText(
    names,
    rows.map((row) => csvLine(names.map((name) => (row as Record<string, unknown>)[name]))),
  );
}

/** The same for a long table whose rows all have the same keys, holding only one group of rows at a time. */
export function* toCsvParts(groups: Iterable<readonly object[]>): Generator<string> {
  let header: string[] | undefined;
  for (const rows of groups) {
    if (!header) {
      header = Object.keys(rows[0]);
      yield `${csvLine(header)}\n`;
    }
    yield rows.map((row) => `${csvLine(Object.values(row))}\n`).join("");
  }
}

/** Our columns for these pairs, and each pair's cells. Unused slots have probability 0 and prize 0. */
function pairCells(pairs: readonly Pair[]): { header: string[]; lines: string[] } {
  const slots = pairs.reduce((most, { left, right }) => Math.max(most, left.length, right.length), 1);
  const perSlot = <Value>(value: (slot: number) => Value): Value[] => Array.from({ length: slots }, (_, i) => value(i));
  const names = (side: string): string[] => ["prob", "prize"].flatMap((part) => perSlot((i) => part + (i + 1) + side));
  const cells = (lottery: Lottery): number[] => [1, 0].flatMap((part) => perSlot((i) => lottery[i]?.[part] ?? 0));
  const endowed = pairs.some(({ endowment }) => endowment);
  return {
    header: [...names("L"), ...names("R"), ...(endowed ? ["endowment"] : [])],
    lines: pairs.map(({ left, right, endowment = 0 }) =>
      csvLine([...cells(left), ...cells(right), ...(endowed ? [endowment] : [])]),
    ),
  };
}

export function batteryCsv(pairs: readonly Pair[]): string {
  const { header, lines } = pairCells(pairs);
  return csvText(header, lines);
}

/** For each row, its attributes' cells, each after a comma. */
function attributeCells(attributes: Attributes): (row: number) => string {
  const columns = Object.values(attributes).map(({ values, codes }) => ({ cells: values.map(csvCell), codes }));
  return (row) => columns.reduce((text, { cells, codes }) => `${text},${cells[codes[row]]}`, "");
}

/** A foreign table's column is renamed if it would be read as one of ours. */
const apartFromOurs = (name: string): string =>
  /^(choicel|endowment|(prob|prize)\d+[lr])$/.test(nameKey(name)) ? `${name}_other` : name;

/** Choices in our own columns, then their attributes, with any covariates repeated on each of a subject's rows. */
export function choicesCsv(
  { subjects, questions, subject, question: pair, answer: choseLeft, attributes = {} }: Choices,
  covariates: Covariates = {},
): string {
  const { header, lines } = pairCells(onlyPairs(questions, "This table"));
  const ids = subjects.map(csvCell);
  const others = subjects.map((_, i) =>
    Object.values(covariates).reduce((text, of) => `${text},${csvCell(of[i])}`, ""),
  );
  const own = attributeCells(attributes);
  return csvText(
    ["sid", ...header, "choiceL", ...[...Object.keys(attributes), ...Object.keys(covariates)].map(apartFromOurs)],
    Array.from(subject, (who, row) => `${ids[who]},${lines[pair[row]]},${choseLeft[row]}${own(row)}${others[who]}`),
  );
}

/** One row an answer, in the order of `choicesCsv`. */
export function attributesCsv({ subjects, subject, attributes = {} }: Choices): string {
  const [ids, own] = [subjects.map(csvCell), attributeCells(attributes)];
  return csvText(
    ["sid", ...Object.keys(attributes)],
    Array.from(subject, (who, row) => ids[who] + own(row)),
  );
}

/** One row a subject. */
export function covariatesCsv(subjects: readonly string[], covariates: Covariates): string {
  const columns = Object.values(covariates);
  return csvText(
    ["sid", ...Object.keys(covariates)],
    subjects.map((sid, i) => csvLine([sid, ...columns.map((values) => values[i])])),
  );
}
