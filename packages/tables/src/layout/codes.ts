import { parseNumber } from "../numbers.ts";
import type { Cell, Column } from "../table.ts";
import type { Codes } from "./schema.ts";

/** Equal for two spellings of one code: 1, "1.0", "1,0" and "1E+00"; "Yes" and "yes". */
export function codeKey(code: Cell | boolean): string {
  const text = String(code).normalize("NFKC").trim();
  const number =
    /^[-+−]?\d{1,15}([.,]\d+)?(E[-+]\d\d)?$|^[.,]\d+$/.test(text) && parseNumber(text.replace(",", "."), "point");
  return number === false ? text.toLowerCase() : String(number);
}

/** For each of a column's cells, whether its value or its Stata label is among `codes`. */
export function matchCodes(column: Column, codes: Codes | undefined): boolean[] {
  const keys = new Set([codes ?? []].flat().map(codeKey));
  return column.cells.map((cell) => {
    const label = column.labels?.get(cell);
    return keys.has(codeKey(cell ?? "")) || (label !== undefined && keys.has(codeKey(label)));
  });
}
