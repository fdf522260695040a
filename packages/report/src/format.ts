export { countOf } from "@certeq/task/internal";

/** A table's entry. Null, undefined and NaN all mean that there is no value. */
export type Cell = string | number | boolean | null | undefined;

export interface TableContent<Row> {
  readonly rows: readonly Row[];
  /** Each column's heading, and how to get its cell. */
  readonly columns: readonly (readonly [heading: string, cell: (row: Row) => Cell])[];
}

/** Rounds for reading: whole numbers as they are, others to three significant digits or more. Files keep every digit. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "";
  if (!Number.isFinite(value)) return value > 0 ? "Inf" : "-Inf";
  const size = Math.abs(value);
  if (size >= 1e9 || (size < 1e-4 && size > 0)) return value.toExponential(1);
  if (Number.isInteger(value) || size >= 1000) return value.toFixed(0);
  return value.toPrecision(size >= 100 ? 4 : 3);
}

export function formatCell(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return typeof cell === "number" ? formatNumber(cell) : (cell ?? "");
}

/** Whether a column is set to the right: it holds numbers, perhaps already formatted. */
export function isNumeric(cells: readonly Cell[]): boolean {
  return (
    cells.some((cell) => typeof cell === "number") || cells.every((cell) => /^-?\d+(\.\d+%?|%)$/.test(String(cell)))
  );
}

export function formatPercent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}
