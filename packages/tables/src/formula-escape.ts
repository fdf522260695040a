import type { Cell } from "./table.ts";

// A spreadsheet runs a cell that starts with = + - or @. One apostrophe in front keeps it text. Text that already
// looks escaped gets one too, so that reading always gives back what was written.
const RUNS = /^'*\s*[=+\-@]/;
const NUMBER = /^[+-]\d+(\.\d+)?$/;

const needsEscape = (text: string): boolean => RUNS.test(text) && !NUMBER.test(text);

export const escapeFormula = (text: string): string => (needsEscape(text) ? `'${text}` : text);

export const unescapeFormula = (text: string): string =>
  text[0] === "'" && needsEscape(text.slice(1)) ? text.slice(1) : text;

/** A column that holds a bare formula was not escaped, so its apostrophes are part of its text. */
export function unescapeColumn(cells: readonly Cell[]): readonly Cell[] {
  const texts = cells.filter((cell) => typeof cell === "string");
  if (!texts.some((text) => text[0] === "'") || texts.some((text) => text[0] !== "'" && needsEscape(text)))
    return cells;
  return cells.map((cell) => (typeof cell === "string" ? unescapeFormula(cell) : cell));
}
