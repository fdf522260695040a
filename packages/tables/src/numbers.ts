import { quote } from "./faults.ts";
import { spreadsheetError } from "./spreadsheet-errors.ts";
import type { Cell, Column, Table } from "./table.ts";

export type DecimalMark = "point" | "comma";

const MISSING = /^(\.[a-z]?|#?n\/?a|<na>|nan|null|#null!|[-–—])$/i;

export const isMissing = (cell: Cell): boolean => cell === null || (typeof cell === "string" && MISSING.test(cell));

const PLAIN = /^-?\d+(\.\d+)?$/;
const CODES = "USD|EUR|GBP|CHF|DKK|SEK|NOK|JPY|CNY|INR|AUD|CAD|NZD|ZAR|BRL|MXN|PLN|CZK|ECU|kr\\.?|zł|Kč|Fr\\.|Rs\\.?";
const CURRENCY = new RegExp(`(?:US|[ACR])?\\p{Sc}|${CODES}`, "iu");
const grammar = (mark: string, groups: string): RegExp =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}(?:[${groups}]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${mark}](\\d*))?(e[+-]?\\d+)?$`,
    "i",
  );
const GRAMMAR = { point: grammar(".", ", '’"), comma: grammar(",", ". '’") };

function unsigned(text: string, mark: DecimalMark, shift: number): number {
  const [, whole = "", decimals = "", exponent = "e0"] = GRAMMAR[mark].exec(text) ?? [];
  if (whole === "" && decimals === "") return Number.NaN;
  // Shifting the exponent gives 7% and 0.07 the very same value, which dividing by 100 may not.
  return Number(`${whole.replace(/\D/g, "")}.${decimals}e${Number(exponent.slice(1)) + shift}`);
}

/** Reads a number as people write it: `.5`, `50%`, `1/8`, `€1.234,50`, `(12)`. NaN if it is none. */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (text.length > 100) return Number.NaN;
  if (mark === "point" && PLAIN.test(text)) return Number(text) + 0;
  const bare = text
    .replace(/\s+/g, " ")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(CURRENCY, "")
    .trim();
  const negative = /^(?:- ?(.*)|\((.*)\)|(.*[^,.])-)$/.exec(bare);
  const body = (negative ? (negative[1] ?? negative[2] ?? negative[3]) : bare.replace(/^\+/, "")).trim();
  const fraction = /^(\d+) ?[/⁄] ?(\d+)$/.exec(body.replace(/^[¼-¾⅐-⅞]$/, (sign) => sign.normalize("NFKC")));
  const size = fraction
    ? Number(fraction[1]) / Number(fraction[2])
    : unsigned(body.replace(/ ?%$/, ""), mark, body.endsWith("%") ? -2 : 0);
  return Number.isFinite(size) ? (negative ? 0 - size : size) : Number.NaN;
}

/** The decimal mark that the columns' numbers show, if they show one and no other. */
function markShown(columns: readonly Column[]): DecimalMark | "both" | undefined {
  let shown: DecimalMark | undefined;
  for (const { cells } of columns) {
    for (const cell of cells) {
      if (typeof cell !== "string" || !(shown === "point" ? /,|\..*\./ : /[.,]/).test(cell)) continue;
      const [notPoint, notComma] = [parseNumber(cell, "point"), parseNumber(cell, "comma")].map(Number.isNaN);
      if (notPoint === notComma) continue;
      const mark = notPoint ? "comma" : "point";
      if (shown && shown !== mark) return "both";
      shown = mark;
    }
  }
  return shown;
}

/** Stata's encode, and pandas' categories, store 1, 2, 3 and show the real numbers as labels. */
function labelClash(value: number | null, label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  const shown = parseNumber(label.replace("%", ""), "point");
  if (Number.isNaN(shown) || shown === value) return undefined;
  return `the value ${value} is labelled ${quote(label)}. Store the number itself, with decode and destring`;
}

/** For each of a column's cells: its number, null where it is missing, or what is wrong with it. */
export type Parsed = readonly (number | null | string)[];

/** `1.234` reads two ways. The column's other cells settle it, else the table's, else the user must. */
export function numberReader(table: Table, given?: DecimalMark): (column: Column) => Parsed {
  let ofTable: DecimalMark | "both" | undefined;
  const markOfTable = (): DecimalMark | "both" => {
    ofTable ??= markShown(table.columns) ?? "both";
    return ofTable;
  };
  return (column) => {
    let mark: DecimalMark | "both" | undefined = given;
    return column.cells.map((cell) => {
      if (typeof cell !== "string") return labelClash(cell, column.labels?.get(cell)) ?? cell;
      if (isMissing(cell)) return null;
      const point = parseNumber(cell, "point");
      const certain = /,/.test(cell) ? false : !/[1-9]\d{0,2}\.\d{3}(?!\d)/.test(cell);
      if (certain && !Number.isNaN(point)) return point;
      const comma = parseNumber(cell, "comma");
      if (Number.isNaN(point) && Number.isNaN(comma)) {
        return spreadsheetError(cell) ?? `${quote(cell)} is not a number. Correct it`;
      }
      if (Number.isNaN(point) || Number.isNaN(comma)) return Number.isNaN(point) ? comma : point;
      mark ??= table.hasMixedForms ? "both" : (markShown([column]) ?? markOfTable());
      if (mark !== "both") return mark === "point" ? point : comma;
      if (table.impliesPoint && !cell.includes(",")) return point;
      return `${quote(cell)} could be ${point} or ${comma}. Give \`decimal: "point"\` or \`decimal: "comma"\``;
    });
  };
}
