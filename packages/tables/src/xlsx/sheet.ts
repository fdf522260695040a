import type { Row } from "../read/header.ts";
import { UNCALCULATED } from "../spreadsheet-errors.ts";
import type { Cell } from "../table.ts";
import type { XmlVisitor } from "./archive.ts";
import { RichText, type Workbook } from "./workbook.ts";

const DAY = 86_400_000;
const LAST_ROW = 2 ** 20;
const LAST_COLUMN = 2 ** 14;

/** `C7` is in column 2. */
function columnOf(address: string): number {
  let column = 0;
  for (let i = 0; address.charCodeAt(i) >= 65; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return column - 1;
}

function cellValue(value: string, type: string, style: string, { strings, styles, epoch }: Workbook): Cell {
  if (type === "s") {
    if (strings[Number(value)] === undefined) throw new Error("a cell's text is missing");
    return strings[Number(value)];
  }
  if (type === "b") return value === "1" ? "true" : value === "0" ? "false" : value;
  const number = type === "n" ? Number(value) : Number.NaN;
  if (!Number.isFinite(number)) return value;
  const shown = styles[Number(style)];
  // A prize that the spreadsheet took for a date must not pass as a count of days.
  if (shown === "date" && Math.abs(number) < 3e6) {
    return new Date(epoch + Math.round(number * DAY)).toISOString().replace(/(T00:00:00)?\.\d+Z$/, "");
  }
  if (typeof shown === "number" && /^\d+$/.test(value)) return value.padStart(shown, "0");
  // A long id would lose its last digits as a number.
  if (/^\d{16,}$/.test(value)) return value;
  // A spreadsheet shows 15 digits, and its formulas leave noise in the rest.
  return value.length > 16 ? Number(number.toPrecision(15)) : number;
}

/** Hands `take` each row in turn, empty ones too. */
export function sheetVisitor(workbook: Workbook, take: (row: Row) => void): XmlVisitor {
  const rich = new RichText();
  let row: Cell[] = [];
  let [line, column] = [0, -1];
  let [type, style] = ["", ""];
  let value: string | undefined;
  let isFormula = false;
  // A program that cannot calculate leaves the value out, or puts 0 or nothing there and asks the spreadsheet to do it.
  const isUncalculated = (): boolean =>
    value === undefined || (value === "" && type !== "str") || (workbook.awaitsCalculation && Number(value) === 0);
  return {
    open(tag, attributes) {
      if (tag === "c") {
        const { r, t = "n", s = "0" } = attributes();
        column = r ? columnOf(r) : column + 1;
        if (column < 0 || column >= LAST_COLUMN) throw new Error("a cell lies outside the sheet");
        type = t;
        style = s;
        value = undefined;
        isFormula = false;
      } else if (tag === "row") {
        const next = Number(attributes().r ?? line + 1);
        if (!(next > line && next <= LAST_ROW)) throw new Error("its rows are out of order, or past a sheet's limit");
        while (++line < next) take([]);
        row = [];
        column = -1;
      }
    },
    close(tag, text) {
      if (tag === "v") value = text;
      else if (tag === "c") {
        if (isFormula && isUncalculated()) row[column] = UNCALCULATED;
        else if (value) row[column] = cellValue(value, type, style, workbook);
      } else if (tag === "row") take(row);
      else if (tag === "f") isFormula = true;
      else if (tag === "is") [type, value] = ["str", rich.take()];
      else rich.close(tag, text);
    },
  };
}
