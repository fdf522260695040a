import { type Cell, formatCell, isNumeric, type TableContent } from "@certeq/report/format";
import type { PrintedTable } from "@certeq/report/internal";

/** Users' text may hold control characters, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Lines of an aligned table, with numbers rounded for reading and set to the right. */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const lines = [header, ...rows.map((row) => row.map(formatCell))];
  const layout = header.map((_, column) => ({
    width: lines.reduce((width, line) => Math.max(width, line[column].length), 0),
    numeric: isNumeric(rows.map((row) => row[column])),
  }));
  return lines.map((line) =>
    layout
      .map(({ width, numeric }, column) => (numeric ? line[column].padStart(width) : line[column].padEnd(width)))
      .join("  ")
      .trimEnd(),
  );
}

/** A length of time in the largest unit that suits it: "40 s", "12 min", "3.5 h". */
export function duration(seconds: number): string {
  if (seconds < 120) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A report's table, for the terminal. */
export function textTableOf<Row>({ rows, columns }: TableContent<Row>): string[] {
  return textTable(
    columns.map(([heading]) => formatCell(heading)),
    rows.map((row) => columns.map(([, cell]) => cell(row))),
  );
}

/** A table for a journal, with its columns centred, its blocks' titles and its notes. */
export function printedTableLines({ columns, headings, blocks, notes }: PrintedTable): string[] {
  const rows = [...headings, ...blocks.flatMap((block) => block.rows)];
  const widths = columns.map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  const line = (row: readonly string[]): string =>
    row
      .map((text, c) =>
        (columns[c] === "left" ? text : text.padStart((widths[c] + text.length) >> 1)).padEnd(widths[c]),
      )
      .reduce((before, cell) => `${before}  ${cell}`, "")
      .trimEnd();
  return [...headings.map(line), ...blocks.flatMap(({ title = "", rows }) => [title, ...rows.map(line)]), "", ...notes];
}
