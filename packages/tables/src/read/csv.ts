import { InputError } from "@certeq/task";
import Papa from "papaparse";
import type { Table } from "../table.ts";
import { tableBuilder } from "./grid.ts";
import { countExpected, findHeader, HEAD_ROWS } from "./header.ts";
import type { Request } from "./request.ts";
import { decodeText } from "./text.ts";
import { isZTree } from "./ztree.ts";

const SEPARATORS = [",", ";", "\t", "|", " "];
const SURE_NAMES = 3;

/** The separator under which the header shows most expected names or, failing that, most columns. */
function chooseSeparator(
  text: string,
  { expects }: Request,
  candidates: readonly string[],
): { delimiter: string; head: string[][] } {
  const start = text.slice(0, 2 ** 20);
  // A first line that names many columns leaves no doubt, which saves time in a folder of small files.
  const firstLine = start.slice(0, start.indexOf("\n"));
  const sure = candidates.find((delimiter) => countExpected(firstLine.split(delimiter), expects) >= SURE_NAMES);
  const tried = (sure && sure !== " " ? [sure] : candidates)
    .filter((delimiter, i) => i === 0 || start.includes(delimiter))
    .map((delimiter) => {
      const head = Papa.parse<string[]>(start, { delimiter, newline: "\n", preview: HEAD_ROWS }).data;
      const { index, matches } = findHeader(head, expects);
      if (isZTree(head)) return { delimiter, head, matches: Number.POSITIVE_INFINITY, width: 0 };
      return { delimiter, head, matches: matches > 1 ? matches : 0, width: head[index]?.length ?? 0 };
    });
  // Words in a header are no sign of columns.
  const plausible = tried.filter(({ delimiter, matches }, i) => i === 0 || delimiter !== " " || matches > 0);
  return plausible.sort((a, b) => b.matches - a.matches || b.width - a.width)[0];
}

/** With no header to go by, the first separator that the first line has. Commas may be decimal, so they come late. */
function separatorWithoutHeader(text: string): string {
  const line = /\S[^\n]*/.exec(text)?.[0] ?? "";
  return ["\t", ";", "|", ","].find((delimiter) => line.includes(delimiter)) ?? " ";
}

export function readCsv(file: string, bytes: Uint8Array, request: Request): Table {
  let text = decodeText(bytes).replace(/\r+\n|\r/g, "\n");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw new InputError(
      `${file}, line ${line}: a zero byte shows that this is not a text table. Save it as CSV (UTF-8), .xlsx or Stata .dta.`,
    );
  }
  const only = request.names && separatorWithoutHeader(text);
  // MATLAB and others line their columns up with spaces.
  if (only === " ") text = text.replace(/ +/g, " ").replace(/^ | $/gm, "");
  const { delimiter, head } = chooseSeparator(text, request, only ? [only] : SEPARATORS);
  const grid = tableBuilder(file, head, request);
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
      grid.add(data);
      if (data.length < grid.width) shortLines.add(line);
    },
  });
  const table = grid.finish();
  const short = shortLines.size > 0 ? Uint8Array.from(table.lines, (own) => +shortLines.has(own)) : undefined;
  return { ...table, short, impliesPoint: delimiter === "," };
}
