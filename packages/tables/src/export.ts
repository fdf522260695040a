import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@certeq/task";
import { drawColumns, readDraws } from "./draws.ts";
import { holdsFit, readFit, type StoredFit } from "./fit-folder/read.ts";
import { shortFloat32 } from "./float32.ts";
import { LIMITS } from "./limits.ts";
import { readBytes } from "./read/bytes.ts";
import { type ResultColumn, readResultColumns } from "./read/result-csv.ts";
import { decodeText } from "./read/text.ts";
import { toDta } from "./stata/write.ts";
import { csvLine } from "./write/csv.ts";
import { checkResultFiles, resultFiles } from "./write/manifest.ts";
import type { FileContent } from "./write/output-folder.ts";

export type ExportFormat = "csv" | "dta";

export interface ExportedTable {
  readonly file: string;
  readonly rows: number;
  readonly columns: number;
  readonly content: FileContent;
}

/** A piece at a time, since draws as text can outgrow the longest string. */
function* csvPieces(columns: readonly ResultColumn[]): Generator<string> {
  let piece = `${csvLine(columns.map(({ name }) => name))}\n`;
  for (let row = 0; row < columns[0].values.length; row++) {
    const cells = columns.map(({ values }) =>
      values instanceof Float32Array ? shortFloat32(values[row]) : values[row],
    );
    piece += `${csvLine(cells)}\n`;
    if (piece.length < 2 ** 16) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** A copy of a result may have lost its hidden list of files. */
function filesIn(folder: string): string[] {
  try {
    return resultFiles(folder) ?? readdirSync(folder).sort();
  } catch {
    throw new InputError(`${folder} is not a folder. Give the folder of an earlier result.`);
  }
}

async function readColumns(file: string, fit?: StoredFit): Promise<ResultColumn[]> {
  if (file.endsWith(".csv")) return readResultColumns(file);
  return drawColumns(fit?.draws ?? (await readDraws(file))).map(([name, values]) => ({ name, values }));
}

/** The draws and tables of a result's folder, in another format. Give `stored` if its fit has been read already. */
export async function exportTables(folder: string, format: ExportFormat, stored?: StoredFit): Promise<ExportedTable[]> {
  const names = filesIn(folder).filter((name) => /\.(csv|arrow)$/.test(name));
  if (names.length === 0) throw new InputError(`${folder} holds no tables. Give the folder of an earlier result.`);
  const fit = stored ?? (holdsFit(folder) ? await readFit(folder) : undefined);
  if (!fit) checkResultFiles(folder, [...names, "fit.json"]);
  const tables: ExportedTable[] = [];
  for (const name of names) {
    const columns = await readColumns(join(folder, name), fit);
    const content = format === "dta" ? toDta(columns) : csvPieces(columns);
    tables.push({
      file: name.replace(/\w+$/, format),
      rows: columns[0].values.length,
      columns: columns.length,
      content,
    });
  }
  return tables;
}

const REPORT = "report.html";

/** The report in a result's folder. One that has changed since it was written is refused. */
export async function readReport(folder: string): Promise<string> {
  if (!filesIn(folder).includes(REPORT)) {
    throw new InputError(`${folder} holds no ${REPORT}. Give the folder of a result that has a report.`);
  }
  checkResultFiles(folder, [REPORT]);
  return decodeText(await readBytes(join(folder, REPORT), LIMITS.bytes));
}

export const readFont = (file: string): Promise<Uint8Array> => readBytes(file, LIMITS.bytes);
