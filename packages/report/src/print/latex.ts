// Tables as LaTeX that needs only booktabs.
import { ANY_CHARACTER, latexText } from "./latex-text.ts";
import { type AlignedNumber, alignedColumn } from "./numbers.ts";
import type { PrintedTable } from "./printed-table.ts";

/** A float cannot break, so a longer table goes on in another. */
const LINES_A_PAGE = 40;
/** In letters. A text column that is wider is wrapped. */
const WIDEST_TEXT = 44;
/** The letters that fit across the text of a standard article, at each size of type. */
const SIZES = [
  [72, ""],
  [80, "\\small"],
  [88, "\\footnotesize"],
  [Infinity, "\\scriptsize"],
] as const;

const room = (digits: number): string =>
  digits > 0 ? `\\phantom{${digits % 1 ? "." : ""}${"0".repeat(Math.floor(digits))}}` : "";

const sign = (text: string): string => text && latexText(text);

/** Signs, brackets and marks hang outside a centred number, so that they do not move it. */
function latexNumber({ before, whole, fraction, after, left, right }: AlignedNumber, isCentred: boolean): string {
  const digits = whole + fraction.replace("%", "\\%");
  const hanging = after && `\\rlap{${latexText(after)}}`;
  if (!isCentred) return sign(before) + digits + hanging + room(right);
  return room(left) + (before && `\\llap{${latexText(before)}}`) + digits + hanging + room(right);
}

/** The body's lines, in runs that are best kept on one page. */
function bodyLines({ columns, blocks }: PrintedTable): string[][] {
  const rows = blocks.flatMap((block) => block.rows);
  const numbers = columns.map((align, c) => (align === "left" ? [] : alignedColumn(rows.map((row) => row[c]))));
  const lines = rows.map((row, r) => {
    const cells = row.map((text, c) => {
      const number = numbers[c][r];
      return number ? latexNumber(number, columns[c] === "centre") : latexText(text);
    });
    return `${cells.join(" & ")} \\\\`;
  });
  let next = 0;
  return blocks.map(({ title, rows }, at) => {
    const own = lines.slice(next, next + rows.length);
    next += rows.length;
    const heading = title ? [`\\multicolumn{${columns.length}}{l}{\\emph{${latexText(title)}}} \\\\`] : [];
    return [...(at > 0 ? [title ? "\\addlinespace" : "\\midrule"] : []), ...heading, ...own];
  });
}

function pagesOf(runs: readonly string[][], linesOfNotes: number): string[][] {
  const pages: string[][] = [[]];
  for (const [at, run] of runs.entries()) {
    const needed = run.length + (at === runs.length - 1 ? linesOfNotes : 0);
    for (let start = 0; start < run.length; start += LINES_A_PAGE) {
      const { length } = pages[pages.length - 1];
      if (length > 0 && length + needed > LINES_A_PAGE) pages.push([]);
      pages[pages.length - 1].push(...run.slice(start, start + LINES_A_PAGE));
    }
  }
  return pages;
}

function columnLayout({ columns, headings, blocks }: PrintedTable): { letters: number; specification: string } {
  const rows = [...headings, ...blocks.flatMap((block) => block.rows)];
  const widths = columns.map((_, c) => rows.reduce((most, row) => Math.max(most, row[c].length), 0));
  const wraps = (c: number): boolean => columns[c] === "left" && widths[c] > WIDEST_TEXT;
  return {
    letters: widths.reduce((total, width, c) => total + 2 + (wraps(c) ? WIDEST_TEXT : width), 0),
    specification: columns.map((align, c) => (wraps(c) ? "p{0.45\\linewidth}" : align[0])).join(""),
  };
}

export function toLatex(table: PrintedTable): string {
  const { letters, specification } = columnLayout(table);
  const [, size] = SIZES.find(([most]) => letters <= most) ?? SIZES[0];
  const notes = table.notes.map(latexText).join("\n");
  const pages = pagesOf(bodyLines(table), Math.ceil(notes.length / 120));
  const floats = pages.map((lines, page) => [
    page > 0 && "\\clearpage\n\\addtocounter{table}{-1}",
    "\\begin{table}\n\\centering",
    `\\caption{${page > 0 ? "(continued)" : latexText(table.caption)}}`,
    size,
    table.columns.includes("centre") && "\\setlength{\\tabcolsep}{10pt}",
    `\\begin{tabular}{${specification}}\n\\toprule`,
    ...table.headings.map((row) => `${row.map(latexText).join(" & ")} \\\\`),
    "\\midrule",
    lines.slice(/^\\(midrule|addlinespace)$/.test(lines[0]) ? 1 : 0).join("\n"),
    "\\bottomrule\n\\end{tabular}",
    notes &&
      page === pages.length - 1 &&
      `\\par\\smallskip\n\\parbox{\\linewidth}{\\footnotesize\\emph{Notes.}\n${notes}}`,
    "\\end{table}",
  ]);
  const body = floats.flat().filter(Boolean).join("\n");
  return `% Needs \\usepackage{booktabs}\n${body.includes("\\anychar{") ? `${ANY_CHARACTER}\n` : ""}${body}\n`;
}
