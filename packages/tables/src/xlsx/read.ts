import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import { type Expects, findHeader, GridBuilder, HEAD_ROWS, type Row } from "../read/grid.ts";
import { nameKey, type Table } from "../table.ts";
import { openArchive } from "./archive.ts";
import { sheetVisitor } from "./sheet.ts";
import { readWorkbook, type Sheet } from "./workbook.ts";

function namedSheet(file: string, sheets: readonly Sheet[], wanted: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => nameKey(name) === nameKey(wanted)) ??
    sheets.filter(({ hidden }) => !hidden)[Number(wanted) - 1];
  if (sheet) return sheet;
  throw new InputError(
    `${file} has no sheet ${quote(wanted)}. Its sheets are ${list(sheets.map(({ name }) => name))}.`,
  );
}

async function readSheet(file: string, bytes: Buffer, expects: Expects, wanted?: string): Promise<Table> {
  const visit = await openArchive(file, bytes);
  const workbook = await readWorkbook(file, visit);
  const { sheets } = workbook;
  const filled: { sheet: Sheet; head: Row[]; matches: number }[] = [];
  for (const sheet of wanted === undefined
    ? sheets.filter(({ hidden }) => !hidden)
    : [namedSheet(file, sheets, wanted)]) {
    const head: Row[] = [];
    const done = (): boolean => head.length === HEAD_ROWS;
    await visit(sheet.path, { ...sheetVisitor(workbook, (row) => done() || head.push(row)), done });
    const { index, matches } = findHeader(head, expects);
    if (index >= 0) filled.push({ sheet, head, matches });
  }
  // Sheets of notes are passed over, but between two sheets of data only the user can choose.
  const likely = filled.filter(({ matches }) => matches > 1);
  const candidates = likely.length > 0 ? likely : filled;
  if (candidates.length === 0) throw new InputError(`${file}${wanted ? `, sheet ${quote(wanted)},` : ""} is empty.`);
  if (candidates.length > 1) {
    const names = list(candidates.map(({ sheet }) => sheet.name));
    throw new InputError(`${file} has tables on several sheets: ${names}. Choose one with \`sheet\`.`);
  }
  const [{ sheet, head }] = candidates;
  const grid = new GridBuilder(sheets.length > 1 ? `${file}, sheet ${quote(sheet.name)}` : file, head, expects);
  await visit(
    sheet.path,
    sheetVisitor(workbook, (row) => grid.add(row)),
  );
  return grid.finish();
}

export async function readXlsx(file: string, bytes: Buffer, expects: Expects, sheet?: string): Promise<Table> {
  try {
    return await readSheet(file, bytes, expects, sheet);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = quote((error as Error).message.split("\n")[0]);
    throw new InputError(`${file} is damaged, or is not an .xlsx workbook: ${reason}. Save it again as .xlsx or CSV.`);
  }
}
