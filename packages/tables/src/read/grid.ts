// Turns the rows of a text file or a sheet into a table: finds the header, and passes over what is not data.
import { InputError } from "@certeq/task";
import { Faults, quote } from "../faults.ts";
import { unescapeFormula } from "../formula-escape.ts";
import { checkShape } from "../limits.ts";
import { parseNumber } from "../numbers.ts";
import { type Cell, ColumnBuilder, locator, type Table } from "../table.ts";

export type Row = readonly (Cell | undefined)[];

/** Whether a name is one that the caller is looking for. */
export type Expects = (name: string) => boolean;

/** How far down the header may be. */
export const HEAD_ROWS = 100;

const isBlank = (raw: Cell | undefined): boolean => (typeof raw === "string" ? raw.trim() === "" : raw == null);
const isWord = (cell: Cell): cell is string => typeof cell === "string" && Number.isNaN(parseNumber(cell, "point"));

function toCell(raw: Cell | undefined): Cell {
  if (typeof raw !== "string") return raw ?? null;
  // ="007" is how exports keep a spreadsheet from dropping the zeros.
  return unescapeFormula(raw.trim().replace(/^="([^"]*)"$/, "$1")) || null;
}

/** The header is the first row with the most expected names or, with hardly any, the first that spans the table. */
export function findHeader(head: readonly Row[], expects: Expects): { index: number; matches: number } {
  const rows = head.map((row) => row.filter((cell) => !isBlank(cell)).map(toCell));
  const matches = rows.map((cells) => new Set(cells.filter(isWord).filter(expects)).size);
  const most = Math.max(0, ...matches);
  if (most > 1) return { index: matches.indexOf(most), matches: most };
  const widest = Math.max(0, ...rows.map((cells) => cells.length));
  return { index: rows.findIndex((cells) => cells.length > widest / 2), matches: most };
}

export class GridBuilder {
  readonly #file: string;
  readonly #header: Row;
  readonly #headerLine: number;
  readonly #builders: ColumnBuilder<Cell | undefined>[];
  readonly #lines: number[] = [];
  readonly #faults = new Faults();
  /** Rows with one cell of text: notes if no data follows them. */
  #sparse: [Row, number][] = [];
  #line = 0;

  constructor(file: string, head: readonly Row[], expects: Expects) {
    const { index } = findHeader(head, expects);
    if (index < 0) throw new InputError(`${file} is empty.`);
    this.#file = file;
    this.#header = head[index];
    checkShape(file, 0, this.#header.length);
    // Qualtrics puts each question's wording and its ImportId under the names.
    const isQualtrics = head[index + 2]?.some((cell) => String(cell).startsWith('{"ImportId"'));
    this.#headerLine = index + (isQualtrics ? 3 : 1);
    this.#builders = Array.from(this.#header, () => new ColumnBuilder(toCell));
  }

  /** Takes every row of the file in turn, from the very first. */
  add(row: Row): void {
    const line = ++this.#line;
    checkShape(this.#file, line - this.#headerLine, this.#builders.length);
    if (line <= this.#headerLine) return;
    let filled = 0;
    for (let i = 0; i < row.length && filled < 2; i++) if (!isBlank(row[i])) filled++;
    if (filled === 0 || this.#repeatsHeader(row)) return;
    if (filled === 1 && this.#builders.length > 2 && this.#sparse.length < HEAD_ROWS && row.map(toCell).some(isWord)) {
      this.#sparse.push([row, line]);
      return;
    }
    if (this.#sparse.length > 0) {
      for (const [held, heldLine] of this.#sparse) this.#store(held, heldLine);
      this.#sparse = [];
    }
    this.#store(row, line);
  }

  /** Files joined end to end repeat their header. */
  #repeatsHeader(row: Row): boolean {
    const last = this.#header.length - 1;
    return row[last] === this.#header[last] && this.#header.every((name, i) => toCell(name) === toCell(row[i]));
  }

  #store(row: Row, line: number): void {
    const builders = this.#builders;
    for (let i = 0; i < builders.length; i++) builders[i].add(row[i]);
    this.#lines.push(line);
    const extra = row.length > builders.length ? row.slice(builders.length).find((cell) => !isBlank(cell)) : undefined;
    if (extra === undefined) return;
    this.#faults.add(
      "long",
      line,
      () =>
        `${this.#file}, row ${line}: ${quote(extra)} lies beyond the header's ${builders.length} columns. ` +
        "Name every column, and put quotes around a cell that holds the separator.",
    );
  }

  finish(): Table {
    this.#faults.throwIfAny();
    const [file, lines] = [this.#file, Int32Array.from(this.#lines)];
    const columns = this.#builders.flatMap(({ cells, codes }, i) => {
      const name = String(toCell(this.#header[i]) ?? "");
      return name === "" ? [] : [{ name, cells, codes, locate: locator(file, lines, name) }];
    });
    return { file, columns, lines, notes: this.#sparse.length };
  }
}
