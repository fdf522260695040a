import { InputError } from "@certeq/task";
import { quote } from "../faults.ts";
import { tableBuilder } from "../read/grid.ts";
import { findHeader, HEAD_ROWS, type Row } from "../read/header.ts";
import { likelyPart, namedPart, type Request } from "../read/request.ts";
import type { Table } from "../table.ts";
import { openArchive } from "./archive.ts";
import { sheetVisitor } from "./sheet.ts";
import { readWorkbook, type Sheet } from "./workbook.ts";

async function readSheet(file: string, bytes: Buffer, request: Request): Promise<Table> {
  const { expects, sheet: wanted } = request;
  const archive = await openArchive(file, bytes);
  const { visit } = archive;
  const workbook = await readWorkbook(file, archive);
  const { sheets } = workbook;
  const filled: (Sheet & { head: Row[]; matches: number })[] = [];
  for (const sheet of wanted === undefined
    ? sheets.filter(({ hidden }) => !hidden)
    : [namedPart(file, sheets, wanted, "sheet")]) {
    const head: Row[] = [];
    const done = (): boolean => head.length === HEAD_ROWS;
    await visit(sheet.path, { ...sheetVisitor(workbook, (row) => done() || head.push(row)), done });
    const { index, matches } = findHeader(head, expects);
    if (index >= 0) filled.push({ ...sheet, head, matches });
  }
  if (filled.length === 0) throw new InputError(`${file}${wanted ? `, sheet ${quote(wanted)},` : ""} is empty.`);
  const sheet = likelyPart(file, filled, "sheet");
  const name = sheets.length > 1 ? `${file}, sheet ${quote(sheet.name)}` : file;
  const grid = tableBuilder(name, sheet.head, { ...request, sheet: undefined });
  await visit(
    sheet.path,
    sheetVisitor(workbook, (row) => grid.add(row)),
  );
  return grid.finish();
}

export async function readXlsx(file: string, bytes: Buffer, request: Request): Promise<Table> {
  try {
    return await readSheet(file, bytes, request);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const reason = quote((error as Error).message.split("\n")[0]);
    throw new InputError(`${file} is damaged, or is not an .xlsx workbook: ${reason}. Save it again as .xlsx or CSV.`);
  }
}
