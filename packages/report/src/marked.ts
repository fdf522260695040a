// Marks on numbers that say more of the prior, or of chance, than of the answers.
import { isDetermined, type Marks } from "@certeq/model/internal";
import type { Labelled, TableContent } from "./format.ts";
import { symbolOf } from "./symbols.ts";

export const NOT_DETERMINED = "not determined";

/** The table with a last column of notes, if any of its rows is not determined. */
export function withNotes<Row>(table: TableContent<Row>, isRowDetermined: (row: Row) => boolean): TableContent<Row> {
  if (table.rows.every(isRowDetermined)) return table;
  return { ...table, columns: [...table.columns, ["Note", (row) => (isRowDetermined(row) ? "" : NOT_DETERMINED)]] };
}

/** A heading or an axis's label for a parameter. */
export const markedLabel = (marks: Marks | undefined, name: string, label: string = symbolOf(name)): string =>
  isDetermined(marks, name) ? label : `${symbolOf(name)} (${NOT_DETERMINED})`;

/** The heading of a parameter's column. */
export const markedHeading = (marks: Marks | undefined, name: string): Labelled => ({
  value: isDetermined(marks, name) ? name : `${name} (${NOT_DETERMINED})`,
  label: markedLabel(marks, name),
});
