import { type ExportedTable, exportTables, holdsFit, readFit } from "@certeq/tables/internal";
import { parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Analysis, type Files, outcomeOf } from "./analysis.ts";
import { fitName, fromFolder, inheritedFrom } from "./fit-result.ts";

export const exportSettingsSchema = z.object({ format: z.enum(["csv", "dta"]).default("csv") });
export type ExportSettings = z.input<typeof exportSettingsSchema>;

export interface Export extends Analysis<"export">, Required<ExportSettings> {
  readonly tables: readonly ExportedTable[];
}

/** The fewest variables that any edition of Stata opens. */
const STATA_BE_VARIABLES = 2048;

/** The draws and tables of a result's folder in another format, for `save`. */
export async function exportResult(folder: string, settings: ExportSettings = {}): Promise<Export> {
  const { format } = parseSettings(exportSettingsSchema, settings);
  const stored = holdsFit(folder) ? await readFit(folder) : undefined;
  const tables = await exportTables(folder, format, stored);
  const remarks = tables
    .filter(({ columns }) => format === "dta" && columns > STATA_BE_VARIABLES)
    .map(
      ({ file }) => `${file} has too many variables for Stata/BE. There, load a part: use mean_* sd_* using ${file}`,
    );
  const inherited = stored && inheritedFrom(fromFolder(stored), fitName(folder));
  return { analysis: "export", format, tables, ...outcomeOf(inherited, { remarks }) };
}

export const exportFiles = ({ tables }: Export): Files =>
  Object.fromEntries(tables.map(({ file, content }) => [file, content]));
