// Turns the rows of a text file or a sheet into a table: finds the header, and passes over what is not data.
import { InputError } from "@certeq/task";
import { Faults, quote } from "../faults.ts";
import { unescapeFormula } from "../formula-escape.ts";
import { checkShape } from "../limits.ts";
import { parseNumber } from "../numbers.ts";
import { type Cell, locator, type Table } from "../table.ts";
import { ColumnBuilder } from "./column-builder.ts";

export type Row = readonly (Cell | undefined)[];

/** Whether a name is one that the caller is looking for. */
export type Expects = (name: string) => boolean;

/** How far down the header may be. */
export const HEAD_ROWS = 100;

const isBlank = (raw: Cell | undefined): boolean => (typeof raw === "string" ? raw.trim() === "" : raw == null);
const isWord = (cell: Cell): cell is string => typeof cell === "string" && Number.isNaN(parseNumber(cell, "point"));

const TOTAL = /^(grand )?(totals?|sum|mean|average):?$/i;
const UNIT = /^([-%\p{Sc}]|\(\D*\)|\[\D*\]|USD|EUR|GBP)$/u;

function toCell(raw: Cell | undefined): Cell {
  if (typeof raw !== "string") return raw ?? null;
  const text = raw.trim();
  // ="007" keeps a spreadsheet from dropping the zeros. After a space, a cell's quotes are still on it.
  const isWrapped = text[0] === "=" || (text[0] === '"' && raw[0] === " ");
  return (isWrapped ? text.replace(/^=?"([^"]*)"$/, "$1") : unescapeFormula(text)) || null;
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
  /** Totals, and rows with one cell of text: notes if no data follows them. */
  #held: [Row, number][] = [];
  #unitRows = 0;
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
    if (line === this.#headerLine + 1 && row.every((cell) => isBlank(cell) || UNIT.test(String(cell).trim()))) {
      this.#unitRows++;
      return;
    }
    if (this.#held.length < HEAD_ROWS && this.#mayBeNote(row, filled)) {
      this.#held.push([row, line]);
      return;
    }
    if (this.#held.length > 0) {
      for (const [held, heldLine] of this.#held) this.#store(held, heldLine);
      this.#held = [];
    }
    this.#store(row, line);
  }

  #mayBeNote(row: Row, filled: number): boolean {
    const at = isBlank(row[0]) ? row.findIndex((cell) => !isBlank(cell)) : 0;
    const first = row[at];
    if (typeof first !== "string") return false;
    if (filled === 1) return this.#builders.length > 2 && isWord(toCell(first));
    // A name that comes twice is a subject's.
    return TOTAL.test(first) && !this.#builders[at]?.has(first) && !this.#held.some(([held]) => held[at] === first);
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
    return { file, columns, lines, notes: this.#unitRows + this.#held.length };
  }
}
