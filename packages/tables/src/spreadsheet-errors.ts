import { quote } from "./faults.ts";
import type { Cell } from "./table.ts";

/** Stands for a formula that a workbook holds without its value. */
export const UNCALCULATED = "#UNCALCULATED!";

/** `#REF!` and its like in any language, LibreOffice's `Err:502`, and a column too narrow to show its number. */
const ERROR = /^(#(?!NULL!)[¡¿]?\p{Lu}[\p{Lu}/0_ ]+[!?]|Err:5\d\d|#{3,})$/u;

/** What is wrong with a cell in which a spreadsheet left an error for a value, as a workbook or as text. */
export function spreadsheetError(cell: Cell): string | undefined {
  if (typeof cell !== "string" || !ERROR.test(cell)) return undefined;
  return cell === UNCALCULATED
    ? "the formula here has never been calculated. Open the workbook in a spreadsheet, recalculate it, and save it"
    : `${quote(cell)} is a spreadsheet's error. Correct its formula, or put the value in its place`;
}
