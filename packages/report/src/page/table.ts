import { csvLine } from "@certeq/tables/csv";
import { type Cell, formatCell, isLabelled, isNumeric, plainValue, type TableContent } from "../format.ts";
import { toLatex } from "../print/latex.ts";
import { alignedColumn, withMinus } from "../print/numbers.ts";
import { Html, html } from "./html.ts";

export interface Table<Row> extends TableContent<Row> {
  /** The name of the saved file, without its ending. */
  name: string;
  caption: string;
}

const printed = (cell: Cell): string => (isLabelled(cell) ? cell.label : formatCell(cell));

const TEXT = new Html(' class="text"');
/** The style sheet has a class for each half of a digit's width. */
const roomAfter = (digits = 0): Html => new Html(digits > 0 ? ` class="p${2 * digits}"` : "");

/** A table that can be saved as CSV, with every digit, or as LaTeX. A long one scrolls under its headings. */
export function table<Row>({ name, caption, rows, columns }: Table<Row>): Html {
  const headings = columns.map(([heading]) => heading);
  const values = rows.map((row) => columns.map(([, cell]) => cell(row)));
  const numeric = columns.map((_, c) => isNumeric(values.map((cells) => cells[c])));
  const texts = values.map((cells) => cells.map((cell, c) => (numeric[c] ? withMinus(printed(cell)) : printed(cell))));
  const numbers = numeric.map((isNumber, c) => (isNumber ? alignedColumn(texts.map((cells) => cells[c])) : []));
  const csv = [headings, ...values].map((cells) => `${csvLine(cells.map(plainValue))}\n`).join("");
  const latex = toLatex({
    caption,
    columns: numeric.map((isNumber) => (isNumber ? "right" : "left")),
    headings: [headings.map(printed)],
    blocks: [{ rows: texts }],
    notes: [],
  });
  const head = headings.map((heading, c) => html`<th${!numeric[c] && TEXT}>${printed(heading)}</th>`);
  const body = texts.map(
    (cells, r) =>
      html`<tr>${cells.map((text, c) => html`<td${numeric[c] ? roomAfter(numbers[c][r]?.right) : TEXT}>${text}</td>`)}</tr>`,
  );
  return html`<figure class="table"><figcaption>${caption}
<button data-file="${name}.csv" data-text="${csv}">CSV</button>
<button data-file="${name}.tex" data-text="${latex}">LaTeX</button></figcaption>
<div><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div></figure>`;
}
