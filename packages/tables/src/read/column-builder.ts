import type { Cell } from "../table.ts";

type Raw = Cell | undefined;

/** Remembering more values than this costs more than it saves. A column of mostly new ones remembers none. */
export const MOST_REMEMBERED = 2 ** 16;
const MOST_RECENT = 1024;
const FIRST_LENGTH = 256;

/** A quick, weak hash. A clash only sends the value to the map. */
function roughHash(raw: Raw): number {
  if (typeof raw !== "string") return typeof raw === "number" ? (raw * 1001) | 0 : 0;
  let hash = 0;
  for (let i = Math.max(0, raw.length - 6); i < raw.length; i++) hash = (hash * 11 + raw.charCodeAt(i)) | 0;
  return hash;
}

/** Takes a column's values in turn, and keeps each distinct one once. */
export class ColumnBuilder<Value extends Raw> {
  readonly cells: Cell[] = [];
  readonly #values: Value[] = [];
  readonly #known = new Map<Value, number>();
  readonly #toCell: (value: Value) => Cell;
  #codes = new Int32Array(FIRST_LENGTH);
  /** The last code seen for each rough hash. Looking here first is several times quicker than the map. */
  #recent = new Int32Array(FIRST_LENGTH);
  #length = 0;

  constructor(toCell: (value: Value) => Cell) {
    this.#toCell = toCell;
  }

  has(value: Value): boolean {
    return this.#known.has(value);
  }

  /** The code of a value that has been added, unless the column has too many values to remember. */
  codeOf(value: Value): number | undefined {
    return this.#known.get(value);
  }

  add(value: Value): void {
    if (this.#length === this.#codes.length) this.#grow();
    const slot = roughHash(value) & (this.#recent.length - 1);
    let code = this.#recent[slot];
    if (this.#length === 0 || this.#values[code] !== value) {
      code = this.#known.get(value) ?? this.#learn(value);
      if (code < MOST_REMEMBERED) this.#recent[slot] = code;
    }
    this.#codes[this.#length++] = code;
  }

  #grow(): void {
    const longer = new Int32Array(this.#length * 2);
    longer.set(this.#codes);
    this.#codes = longer;
    if (longer.length <= MOST_RECENT) this.#recent = new Int32Array(longer.length);
  }

  #learn(value: Value): number {
    const code = this.cells.push(this.#toCell(value)) - 1;
    if (code < MOST_REMEMBERED) {
      this.#values.push(value);
      this.#known.set(value, code);
    } else if (code === MOST_REMEMBERED && code > this.#length / 2) this.#known.clear();
    return code;
  }

  get codes(): Int32Array {
    return this.#codes.subarray(0, this.#length);
  }
}
