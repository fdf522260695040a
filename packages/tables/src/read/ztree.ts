// z-Tree writes all its tables to one text file. Each row starts with the session, the treatment's number and the
// table's name, and each table has a new header in every period, whose columns may differ from the last one's.
import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import type { Table } from "../table.ts";
import { isBlank, isWord, type Row, toCell, toName } from "./header.ts";
import { NamedColumns } from "./named-columns.ts";
import type { Request } from "./request.ts";

/** A table's first variable is Period or Subject, so only its header has a word there. */
const isHeader = (row: Row): boolean => isWord(toCell(row[3]));

export function isZTree(head: readonly Row[]): boolean {
  const first = head.find((row) => !row.every(isBlank)) ?? [];
  const [session, treatment, , variable] = Array.from(first.slice(0, 4), toName);
  return /^\d{6}\w+$/.test(session ?? "") && /^\d+$/.test(treatment ?? "") && variable === "Period";
}

export class ZTreeBuilder {
  readonly #file: string;
  readonly #wanted: string;
  readonly #columns: NamedColumns;
  readonly #tables = new Set<string>();
  #line = 0;

  constructor(file: string, { sheet = "subjects" }: Request) {
    this.#file = file;
    this.#wanted = sheet.toLowerCase();
    this.#columns = new NamedColumns(file);
  }

  get width(): number {
    return this.#columns.width;
  }

  add(row: Row): void {
    this.#line++;
    const table = toName(row[2]).toLowerCase();
    if (table === "") return;
    if (isHeader(row)) this.#tables.add(table);
    if (!this.#tables.has(table)) {
      const problem = `no header above it is of a table ${quote(row[2])}`;
      throw new InputError(`${this.#file}, row ${this.#line}: ${problem}. Use the file as z-Tree wrote it.`);
    }
    if (table !== this.#wanted) return;
    if (!isHeader(row)) {
      this.#columns.add(row, this.#line);
      return;
    }
    // z-Tree tells names apart by letter case, and the experimenter may have a variable named as one of these three.
    const own = ["session", "treatment", table];
    const variables = Array.from(row.slice(3), toName).map((name) => (own.includes(name) ? `${name}_2` : name));
    const names = [...own, ...variables];
    this.#columns.setHeader(
      names,
      names.map((name, i) => (names.indexOf(name) === i ? name : `${name} ${i}`)),
    );
  }

  finish(): Table {
    const table = this.#columns.finish();
    if (table.columns.length === 0) {
      const tables = list([...this.#tables]);
      throw new InputError(`${this.#file} has no table ${quote(this.#wanted)}. Choose one with \`sheet\`: ${tables}.`);
    }
    // A treatment that lacks a variable is another task, whose rows are simply unanswered.
    const columns = table.columns.map((column) => ({ ...column, absent: undefined }));
    return { ...table, columns, origin: "z-Tree" };
  }
}
