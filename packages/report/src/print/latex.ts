// Tables as LaTeX that needs only booktabs.
import { ANY_CHARACTER, latexText } from "./latex-text.ts";
import { type AlignedNumber, alignedColumn } from "./numbers.ts";
import type { PrintedTable } from "./printed-table.ts";

/** In letters. A text column that is wider is wrapped. */
const WIDEST_TEXT = 44;
/** At each size of type, the letters that fit across a standard article, and the lines of a table that fit on its page. */
const SIZES = [
  { size: "", letters: 66, lines: 39 },
  { size: "\\small", letters: 72, lines: 43 },
  { size: "\\footnotesize", letters: 96, lines: 51 },
  { size: "\\scriptsize", letters: Infinity, lines: 60 },
] as const;
const LETTERS_IN_A_LINE_OF_NOTES = 80;

const room = (digits: number): string =>
  digits > 0 ? `\\phantom{${digits % 1 ? "." : ""}${"0".repeat(Math.floor(digits))}}` : "";

const sign = (text: string): string => text && latexText(text);

/** Signs, brackets and marks hang outside a centred number, so that they do not move it. */
function latexNumber({ before, whole, fraction, after, left, right }: AlignedNumber, isCentred: boolean): string {
  const digits = whole + fraction.replace("%", "\\%");
  const hanging = after && `\\rlap{${latexText(after)}}`;
  if (!isCentred) return sign(before) + digits + hanging + room(right);
  return room(left - right) + (before && `\\llap{${latexText(before)}}`) + digits + hanging + room(right - left);
}

/** The body's lines, in runs that are best kept on one page. */
function bodyLines({ columns, blocks }: PrintedTable): string[][] {
  const rows = blocks.flatMap((block) => block.rows);
  const aligned = blocks.flatMap((block) =>
    block.isUnaligned ? block.rows.map((): readonly string[] => []) : block.rows,
  );
  const numbers = columns.map((align, c) =>
    align === "left" ? [] : alignedColumn(aligned.map((row) => row[c] ?? "")),
  );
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

/** A float cannot break, so a longer table goes on in another. */
function pagesOf(runs: readonly string[][], linesOfNotes: number, linesAPage: number): string[][] {
  const pages: string[][] = [[]];
  for (const [at, run] of runs.entries()) {
    const needed = run.length + (at === runs.length - 1 ? linesOfNotes : 0);
    for (let start = 0; start < run.length; start += linesAPage) {
      const { length } = pages[pages.length - 1];
      if (length > 0 && length + needed > linesAPage) pages.push([]);
      pages[pages.length - 1].push(...run.slice(start, start + linesAPage));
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
  const notes = table.notes.map(latexText).join("\n");
  const [runs, linesOfNotes] = [bodyLines(table), Math.ceil(notes.length / LETTERS_IN_A_LINE_OF_NOTES)];
  const length = runs.flat().length + linesOfNotes;
  const fitting = SIZES.filter((own) => letters <= own.letters);
  const { size, lines: linesAPage } = fitting.find((own) => length <= own.lines) ?? fitting[0];
  const pages = pagesOf(runs, linesOfNotes, linesAPage);
  const floats = pages.map((lines, page) => [
    page > 0 && "\\clearpage\n\\addtocounter{table}{-1}",
    "\\begin{table}\n\\centering",
    `\\caption{${page > 0 ? "(continued)" : latexText(table.caption)}}`,
    size,
    table.columns.includes("centre") ? "\\setlength{\\tabcolsep}{9pt}" : size && "\\setlength{\\tabcolsep}{4pt}",
    // A table that is still too wide then reaches into both margins alike.
    size && "\\makebox[\\linewidth]{%",
    `\\begin{tabular}{${specification}}\n\\toprule`,
    ...table.headings.map((row) => `${row.map(latexText).join(" & ")} \\\\`),
    "\\midrule",
    lines.slice(/^\\(midrule|addlinespace)$/.test(lines[0]) ? 1 : 0).join("\n"),
    `\\bottomrule\n\\end{tabular}${size && "}"}`,
    notes &&
      page === pages.length - 1 &&
      `\\par\\smallskip\n\\parbox{\\linewidth}{\\footnotesize\\emph{Notes.}\n${notes}}`,
    "\\end{table}",
  ]);
  const body = floats.flat().filter(Boolean).join("\n");
  return `% Needs \\usepackage{booktabs}\n${body.includes("\\anychar{") ? `${ANY_CHARACTER}\n` : ""}${body}\n`;
}
