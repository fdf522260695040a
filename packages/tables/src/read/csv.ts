import { InputError } from "@certeq/task";
import Papa from "papaparse";
import type { Table } from "../table.ts";
import { type Expects, findHeader, GridBuilder, HEAD_ROWS } from "./grid.ts";
import { decodeText } from "./text.ts";

const SEPARATORS = [",", ";", "\t", "|", " "];

/** The separator under which the header shows most expected names or, failing that, most columns. */
function chooseSeparator(text: string, expects: Expects): { delimiter: string; head: string[][]; width: number } {
  const start = text.slice(0, 2 ** 20);
  const tried = SEPARATORS.filter((delimiter) => delimiter === "," || start.includes(delimiter)).map((delimiter) => {
    const head = Papa.parse<string[]>(start, { delimiter, newline: "\n", preview: HEAD_ROWS }).data;
    const { index, matches } = findHeader(head, expects);
    return { delimiter, head, matches: matches > 1 ? matches : 0, width: head[index]?.length ?? 0 };
  });
  // Words in a header are no sign of columns.
  const plausible = tried.filter(({ delimiter, matches }) => delimiter !== " " || matches > 0);
  return plausible.sort((a, b) => b.matches - a.matches || b.width - a.width)[0];
}

export function readCsv(file: string, bytes: Uint8Array, expects: Expects): Table {
  const text = decodeText(bytes).replace(/\r+\n|\r/g, "\n");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw new InputError(
      `${file}, line ${line}: a zero byte shows that this is not a text table. Save it as CSV (UTF-8), .xlsx or Stata .dta.`,
    );
  }
  const { delimiter, head, width } = chooseSeparator(text, expects);
  const grid = new GridBuilder(file, head, expects);
  const shortLines = new Set<number>();
  let line = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode would split every line before the first is taken.
    fastMode: false,
    step: ({ data, errors }) => {
      line++;
      if (errors.length > 0) {
        throw new InputError(
          `${file}, row ${line}: a cell's opening quote is not closed where the cell ends. Close it, and double any quote inside.`,
        );
      }
      if (data.length < width) shortLines.add(line);
      grid.add(data);
    },
  });
  return { ...grid.finish(), shortLines, impliesPoint: delimiter === "," };
}
