import { InputError } from "@certeq/task";
import { checkShape } from "../limits.ts";
import { ColumnBuilder } from "../read/column-builder.ts";
import { Cursor } from "../read/cursor.ts";
import { type Cell, type Column, numberedTable, type Table } from "../table.ts";
import { readRows, SYSTEM_MISSING } from "./data.ts";
import { readDictionary, SLOT, type Variable } from "./dictionary.ts";

/** One of the values that the dictionary gives for a variable. */
const valueAt = (cursor: Cursor, { width }: Variable, at: number): Cell =>
  width === 0 ? cursor.doubleAt(at) : cursor.textAt(at, SLOT).trim();

/** As in SPSS itself, the values that the user declared missing are missing. */
function cellMaker(cursor: Cursor, variable: Variable): (value: string | number) => Cell {
  const declared = variable.missing.at.map((at) => valueAt(cursor, variable, at));
  const [low, high] = variable.missing.isRange ? declared.splice(0, 2).map(Number) : [1, 0];
  return (value) => {
    const cell = typeof value === "string" ? value.trim() : value;
    const isAbsent = typeof cell === "string" ? cell === "" : !(cell > SYSTEM_MISSING && cell < Infinity);
    return isAbsent || declared.includes(cell) || (+cell >= low && +cell <= high) ? null : cell;
  };
}

function readValues(
  cursor: Cursor,
  variable: Variable,
  data: Buffer,
  rowBytes: number,
): Pick<Column, "cells" | "codes"> {
  const builder = new ColumnBuilder(cellMaker(cursor, variable));
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const parts = [variable, ...variable.continued];
  for (let row = 0; row < data.length; row += rowBytes) {
    if (variable.width === 0) builder.add(view.getFloat64(row + variable.offset, cursor.littleEndian));
    else {
      const pieces = parts.map(({ offset, width }) => data.subarray(row + offset, row + offset + width));
      builder.add(cursor.decode(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces)).replaceAll("\0", ""));
    }
  }
  return { cells: builder.cells, codes: builder.codes };
}

export function readSav(file: string, bytes: Buffer): Table {
  const cursor = new Cursor(file, bytes, "SPSS");
  const dictionary = readDictionary(cursor);
  const { variables, rowBytes } = dictionary;
  if (variables.length === 0) throw new InputError(`${file} is empty.`);
  const data = readRows(cursor, dictionary);
  const rows = data.length / rowBytes;
  if (!Number.isInteger(rows) || (dictionary.rows >= 0 && rows !== dictionary.rows)) {
    throw cursor.damaged("it does not hold the rows that it should");
  }
  checkShape(file, rows, variables.length);
  // Many variables may share one long list of labels.
  const labelSets = new Map<Variable["labels"], Map<Cell, string>>();
  const labelsOf = (variable: Variable): Map<Cell, string> | undefined => {
    if (variable.labels.length > 0 && !labelSets.has(variable.labels)) {
      const entries = variable.labels.map(([value, label]): [Cell, string] => [
        valueAt(cursor, variable, value),
        cursor.textAt(label + 1, bytes[label]).trim(),
      ]);
      labelSets.set(variable.labels, new Map(entries));
    }
    return labelSets.get(variable.labels);
  };
  const columns = variables.map((variable) => ({
    name: variable.name,
    labels: labelsOf(variable),
    ...readValues(cursor, variable, data, rowBytes),
  }));
  return numberedTable(file, rows, columns);
}
