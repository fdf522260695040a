import { InputError } from "@certeq/task";
import Papa from "papaparse";
import { unescapeFormula } from "../formula-escape.ts";
import { LIMITS } from "../limits.ts";
import type { Cell } from "../table.ts";
import { readBytes } from "./bytes.ts";
import { decodeText } from "./text.ts";

export interface ResultColumn {
  readonly name: string;
  readonly values: ArrayLike<Cell>;
}

const toNumber = (text: string): number => Number(text.replace(/^(-?)Inf$/, "$1Infinity"));

/** Reads back a CSV file that certeq wrote. A column holds numbers if all its cells are; `sid` is always text. */
export async function readResultColumns(file: string): Promise<ResultColumn[]> {
  const text = decodeText(await readBytes(file, LIMITS.bytes));
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true });
  const [header, ...rows] = data;
  if (!header) throw new InputError(`${file} is empty.`);
  if (errors.length > 0 || rows.some((row) => row.length !== header.length)) {
    throw new InputError(`${file} is damaged, or was saved by another program. Run the command that made it again.`);
  }
  return header.map((name, i) => {
    const cells = rows.map((row) => row[i]);
    const isNumeric =
      name !== "sid" && cells.every((cell) => /^(-?(Inf|(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?))?$/.test(cell));
    const convert = isNumeric ? toNumber : unescapeFormula;
    return { name: unescapeFormula(name), values: cells.map((cell) => (cell === "" ? null : convert(cell))) };
  });
}
