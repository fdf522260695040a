// Columns that describe answers: a treatment, a sitting, the question's id.

export type AttributeValue = number | string | null;

/** A column with a value for each row of `Choices`. */
export interface Attribute {
  /** Null is a missing value. */
  readonly values: readonly AttributeValue[];
  /** For each row, a position in `values`. */
  readonly codes: Int32Array;
}

export type Attributes = Readonly<Record<string, Attribute>>;

/** Names match whatever their letter case, spaces and joining marks. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.\-\p{Cf}]/gu, "");

export const valueAt = ({ values, codes }: Attribute, row: number): AttributeValue => values[codes[row]];

/** Each value is kept once, in order of first appearance. */
export function attributeOf(column: ArrayLike<AttributeValue | undefined>): Attribute {
  const places = new Map<AttributeValue, number>();
  const codes = new Int32Array(column.length).map((_, row) => {
    const value = column[row] ?? null;
    if (!places.has(value)) places.set(value, places.size);
    return places.get(value) as number;
  });
  return { values: [...places.keys()], codes };
}

/** The part of `Choices` that holds these columns. Plain choices have no such part. */
export const withAttributes = (columns: readonly (readonly [string, Attribute])[]): { attributes?: Attributes } =>
  columns.length > 0 ? { attributes: Object.fromEntries(columns) } : {};

/** The same for only the given rows. */
export const attributesOfRows = (attributes: Attributes = {}, rows: ArrayLike<number>): { attributes?: Attributes } =>
  withAttributes(
    Object.entries(attributes).map(([name, { values, codes }]) => [
      name,
      { values, codes: Int32Array.from(rows, (row) => codes[row]) },
    ]),
  );

/** Gathers the attributes that users give row by row. One that a row lacks is missing there. */
export class AttributeRows {
  readonly #columns = new Map<string, AttributeValue[]>();
  #rows = 0;

  add(values: Readonly<Record<string, AttributeValue | boolean | undefined>> = {}): void {
    for (const [name, value = null] of Object.entries(values)) {
      const column = this.#columns.get(name) ?? [];
      column[this.#rows] = typeof value === "boolean" ? Number(value) : value;
      this.#columns.set(name, column);
    }
    this.#rows++;
  }

  finish(): { attributes?: Attributes } {
    for (const column of this.#columns.values()) column.length = this.#rows;
    return withAttributes([...this.#columns].map(([name, column]) => [name, attributeOf(column)]));
  }
}

/** One row's attributes, as a part of a `Choice`. */
export const attributesAt = (
  attributes: Attributes | undefined,
  row: number,
): { attributes?: Record<string, AttributeValue> } =>
  attributes
    ? { attributes: Object.fromEntries(Object.entries(attributes).map(([name, own]) => [name, valueAt(own, row)])) }
    : {};
