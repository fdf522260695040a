// A subject's occasions are the distinct values of the columns that vary within them.
import { InputError } from "@certeq/task";
import { type Attribute, valueAt } from "../attributes.ts";
import { compareIds } from "../choices.ts";
import { type Occasions, occasionId, type Structure } from "../population/structure.ts";
import type { AnswerRows, StudyColumn } from "./columns.ts";

/** With more occasions a subject than this, and under two answers to each, a column is a row's number or a time. */
const FEW_OCCASIONS = 4;

type Value = number | string;

export const compareValues = (a: Value, b: Value): number =>
  typeof a === "number" && typeof b === "number" ? a - b : compareIds(String(a), String(b));

export const labelOf = (columns: readonly string[], values: readonly Value[]): string =>
  columns.map((name, c) => `${name}=${values[c]}`).join(",");

/** Numbers the distinct combinations of a subject and the columns' values, and finds the first row of each. */
function combinationsIn(subject: Int32Array, columns: readonly Attribute[]): { ofRow: Int32Array; firsts: number[] } {
  let [ofRow, firsts] = [subject, [] as number[]];
  for (const { values, codes } of columns) {
    const texts = new Map(values.map((value, code) => [String(value), code]));
    const same = values.map((value) => texts.get(String(value)) as number);
    const places = new Map<number, number>();
    firsts = [];
    ofRow = ofRow.map((earlier, row) => {
      const key = earlier * values.length + same[codes[row]];
      if (!places.has(key)) places.set(key, firsts.push(row) - 1);
      return places.get(key) as number;
    });
  }
  return { ofRow, firsts };
}

function refuseOneARow({ subjects, subject }: AnswerRows, columns: readonly StudyColumn[], count: number): void {
  const isTooMany = (own: number): boolean => own > FEW_OCCASIONS * subjects.length && 2 * own > subject.length;
  if (!isTooMany(count)) return;
  const alone = columns.find((column) => isTooMany(combinationsIn(subject, [column]).firsts.length));
  const cause = alone ? `${alone.name} takes` : `${columns.map(({ name }) => name).join(" and ")} together take`;
  throw new InputError(
    `${cause} a new value on nearly every row, which makes ${count} occasions of ${subject.length} answers. Each occasion has preferences of its own, and needs several answers. Group the values into a few in a new column, such as late = 1 for the second half of a subject's rows and 0 for the first, and use that.`,
  );
}

/** The occasions that these columns make, and the first row of each. */
export function findOccasions(
  rows: AnswerRows,
  columns: readonly StudyColumn[],
): { occasions: Occasions; firsts: number[] } {
  const { subject } = rows;
  const { firsts } = combinationsIn(subject, columns);
  refuseOneARow(rows, columns, firsts.length);
  const valuesAt = (row: number): Value[] => columns.map((column) => valueAt(column, row) as Value);
  const byValues = (a: readonly Value[], b: readonly Value[]): number =>
    a.reduce((order: number, value, c) => order || compareValues(value, b[c]), 0);
  firsts.sort((a, b) => subject[a] - subject[b] || byValues(valuesAt(a), valuesAt(b)));
  const names = columns.map(({ name }) => name);
  const values = firsts.map(valuesAt);
  const labels = values.map((own) => labelOf(names, own));
  return { occasions: { columns: names, subject: firsts.map((row) => subject[row]), labels, values }, firsts };
}

/** The id of each occasion. Without occasions each subject is one, and keeps their id. */
export const occasionIds = (
  subjects: readonly string[],
  { occasions }: Pick<Structure, "occasions">,
): readonly string[] =>
  occasions ? occasions.labels.map((label, o) => occasionId(subjects[occasions.subject[o]], label)) : subjects;

/**
 * The same rows, with each occasion as a subject of its own, in the order of `occasions`. An occasion may have
 * no row, as in a subset. Without occasions, the choices themselves.
 */
export function byOccasion<Rows extends AnswerRows>(rows: Rows, structure: Pick<Structure, "occasions">): Rows {
  const { occasions } = structure;
  if (!occasions) return rows;
  const columns = occasions.columns.map((name) => {
    if (rows.attributes && Object.hasOwn(rows.attributes, name)) return rows.attributes[name];
    throw new InputError(`The answers have no column ${name}, which tells a subject's occasions apart.`);
  });
  const keyOf = (s: number, values: readonly unknown[]): string => JSON.stringify([s, ...values.map(String)]);
  const places = new Map(occasions.values.map((values, o) => [keyOf(occasions.subject[o], values), o]));
  const { ofRow, firsts } = combinationsIn(rows.subject, columns);
  const found = firsts.map((row) => {
    const values = columns.map((column) => String(valueAt(column, row)));
    const place = places.get(keyOf(rows.subject[row], values));
    if (place !== undefined) return place;
    throw new InputError(
      `Subject ${rows.subjects[rows.subject[row]]} has no occasion ${labelOf(occasions.columns, values)}.`,
    );
  });
  return { ...rows, subjects: occasionIds(rows.subjects, structure), subject: ofRow.map((own) => found[own]) };
}
