import type { ExportedPart } from "@certeq/report";
import { exportReport, fitReport } from "@certeq/report/internal";
import {
  type ExportedTable,
  exportTables,
  holdsFit,
  holdsMle,
  readFit,
  readFont,
  readReport,
} from "@certeq/tables/internal";
import { InputError, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Analysis, type Files, type Outcome, outcomeOf } from "./analysis.ts";
import { type Fit, fitName, fromFolder, inheritedFrom } from "./fit-result.ts";
import { readMle } from "./mle-result.ts";

export const exportSettingsSchema = z.object({
  format: z.enum(["csv", "dta", "figures"]).default("csv"),
  /** The path of a font for figures in PDF, in place of Arimo. */
  font: z.string().optional(),
});
export type ExportSettings = z.input<typeof exportSettingsSchema>;

export interface Export extends Analysis<"export">, Required<Pick<ExportSettings, "format">> {
  /** The draws and tables, as CSV or for Stata. */
  readonly tables: readonly ExportedTable[];
  /** The report's figures and tables, in the format "figures". */
  readonly parts: readonly ExportedPart[];
}

/** The fewest variables that any edition of Stata opens. */
const STATA_BE_VARIABLES = 2048;

/** A fit's report is made anew, so that one from an earlier release gets today's figures. */
async function exportFigures(folder: string, fit?: Fit, font?: string): ReturnType<typeof exportReport> {
  const report = fit ? fitReport(fit, fit.choices, fit.remarks) : await readReport(folder);
  const exported = await exportReport(report, font === undefined ? undefined : await readFont(font));
  if (exported.parts.length === 0) throw new InputError(`The report in ${folder} has no figure and no table.`);
  return exported;
}

async function outcomeIn(folder: string, fit?: Fit): Promise<Outcome | undefined> {
  if (fit) return inheritedFrom(fit, fitName(folder));
  if (!holdsMle(folder)) return undefined;
  const result = await readMle(folder);
  return { ...inheritedFrom(result, `The estimate in ${folder}`), verdict: result.verdict };
}

/** A result's folder in another format, for `save`. */
export async function exportResult(folder: string, settings: ExportSettings = {}): Promise<Export> {
  const { format, font } = parseSettings(exportSettingsSchema, settings);
  if (font !== undefined && format !== "figures") throw new InputError('`font` is only for `format: "figures"`.');
  const stored = holdsFit(folder) ? await readFit(folder) : undefined;
  const fit = stored && fromFolder(stored);
  const inherited = await outcomeIn(folder, fit);
  if (format === "figures") {
    const { parts, remarks } = await exportFigures(folder, fit, font);
    return { analysis: "export", format, tables: [], parts, ...outcomeOf(inherited, { remarks }) };
  }
  const tables = await exportTables(folder, format, stored);
  const remarks = tables
    .filter(({ columns }) => format === "dta" && columns > STATA_BE_VARIABLES)
    .map(
      ({ file }) => `${file} has too many variables for Stata/BE. There, load a part: use mean_* sd_* using ${file}`,
    );
  return { analysis: "export", format, tables, parts: [], ...outcomeOf(inherited, { remarks }) };
}

/** A figure does not hold its caption, which a paper sets as text. */
const captionsOf = (parts: readonly ExportedPart[]): string =>
  parts.flatMap(({ file, caption }) => (file.endsWith(".pdf") ? `${file}: ${caption}\n` : [])).join("\n");

export const exportFiles = ({ tables, parts }: Export): Files => ({
  ...Object.fromEntries([...tables, ...parts].map(({ file, content }) => [file, content])),
  ...(captionsOf(parts) && { "captions.txt": captionsOf(parts) }),
});
