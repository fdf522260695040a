import { csvLine } from "@certeq/tables/csv";
import { formatCell, isNumeric, type TableContent } from "../format.ts";
import { type Html, html } from "./html.ts";

export interface Table<Row> extends TableContent<Row> {
  /** The name of the saved file, without its ending. */
  name: string;
  caption: string;
}

const LATEX: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end, these two would be read as its arguments.
  "[": "{[}",
  "*": "{*}",
};

const latexText = (text: string): string => text.replace(/[\\~^<>|[*&%$#_{}]/g, (mark) => LATEX[mark] ?? `\\${mark}`);

function toLatex(caption: string, numeric: boolean[], headings: string[], rows: string[][]): string {
  const cell = (text: string): string => latexText(text).replace(/^-(?=\d)/, () => "$-$");
  const line = (cells: string[]): string => `${cells.map(cell).join(" & ")} \\\\`;
  return [
    "% Needs \\usepackage{booktabs}",
    `\\begin{table}\n\\centering\n\\caption{${latexText(caption)}}`,
    `\\begin{tabular}{${numeric.map((isNumber) => (isNumber ? "r" : "l")).join("")}}`,
    `\\toprule\n${line(headings)}\n\\midrule`,
    ...rows.map(line),
    "\\bottomrule\n\\end{tabular}\n\\end{table}\n",
  ].join("\n");
}

/** A table that can be saved as CSV, with every digit, or as LaTeX. A long one scrolls under its headings. */
export function table<Row>({ name, caption, rows, columns }: Table<Row>): Html {
  const headings = columns.map(([heading]) => heading);
  const values = rows.map((row) => columns.map(([, cell]) => cell(row)));
  const texts = values.map((cells) => cells.map(formatCell));
  const numeric = columns.map((_, at) => isNumeric(values.map((cells) => cells[at])));
  const csv = [headings, ...values].map((cells) => `${csvLine(cells)}\n`).join("");
  const line = (tag: string, cells: string[]): Html =>
    html`<tr>${cells.map((text, at) => html`<${tag}${!numeric[at] && html` class="text"`}>${text}</${tag}>`)}</tr>`;
  return html`<figure class="table"><figcaption>${caption}
<button data-file="${name}.csv" data-text="${csv}">CSV</button>
<button data-file="${name}.tex" data-text="${toLatex(caption, numeric, headings, texts)}">LaTeX</button></figcaption>
<div><table><thead>${line("th", headings)}</thead><tbody>${texts.map((cells) => line("td", cells))}</tbody></table></div></figure>`;
}
