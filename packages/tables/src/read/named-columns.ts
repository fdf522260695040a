import { Faults, quote } from "../faults.ts";
import { unescapeColumn } from "../formula-escape.ts";
import { checkShape } from "../limits.ts";
import { type Cell, columnKeys, locator, type Table } from "../table.ts";
import { ColumnBuilder } from "./column-builder.ts";
import { isBlank, type Row, toCell } from "./header.ts";

type Builder = ColumnBuilder<Cell | undefined>;

/** No file gives this for a cell, so it can mark the rows whose header lacks a column. */
const ABSENT = null;

/** Gathers rows into columns by name, under a header that may change as it goes. */
export class NamedColumns {
  readonly #file: string;
  readonly #columns = new Map<string, { name: string; builder: Builder }>();
  readonly #lines: number[] = [];
  readonly #faults = new Faults();
  /** By place in the current header. Cells under no name are passed over. */
  #builders: (Builder | undefined)[] = [];
  #absent: Builder[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  get width(): number {
    return this.#builders.length;
  }

  /** Whether the column at this place has held the value. */
  holds(place: number, value: Cell): boolean {
    return this.#builders[place]?.has(value) ?? false;
  }

  setHeader(names: readonly string[], keys = columnKeys(names)): void {
    checkShape(this.#file, 0, names.length);
    this.#builders = names.map((name, i) => (name === "" ? undefined : this.#builderFor(keys[i], name)));
    const present = new Set(this.#builders);
    this.#absent = [...this.#columns.values()].map(({ builder }) => builder).filter((one) => !present.has(one));
  }

  #builderFor(key: string, name: string): Builder {
    const known = this.#columns.get(key);
    if (known) return known.builder;
    checkShape(this.#file, this.#lines.length, this.#columns.size + 1);
    const builder: Builder = new ColumnBuilder(toCell);
    for (let row = 0; row < this.#lines.length; row++) builder.add(ABSENT);
    this.#columns.set(key, { name, builder });
    return builder;
  }

  add(row: Row, line: number): void {
    const builders = this.#builders;
    checkShape(this.#file, this.#lines.push(line), this.#columns.size);
    for (let i = 0; i < builders.length; i++) builders[i]?.add(row[i]);
    for (const builder of this.#absent) builder.add(ABSENT);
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
    const columns = [...this.#columns.values()].map(({ name, builder }) => ({
      name,
      cells: unescapeColumn(builder.cells),
      codes: builder.codes,
      absent: builder.codeOf(ABSENT),
      locate: locator(file, lines, name),
    }));
    return { file, columns, lines, notes: 0 };
  }
}
