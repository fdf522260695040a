import { claimOutput, exportTables } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { textTable } from "../cli/text.ts";
import type { ExportOptions } from "../commands/export.ts";

/** The fewest variables that any edition of Stata opens. */
const STATA_BE_VARIABLES = 2048;

export async function run({ args: [folder], options }: Context<ExportOptions>): Promise<Result> {
  const { format, out, force } = options;
  const output = claimOutput(out, { force, inputs: [folder] });
  const tables = await exportTables(folder, format);
  output.write(Object.fromEntries(tables.map(({ file, content }) => [file, content])));
  const files = tables.map(({ file, rows, columns }) => ({ file, rows, columns }));
  const wide = files.filter(({ columns }) => format === "dta" && columns > STATA_BE_VARIABLES);
  return {
    summary: [
      `Wrote to ${out}:`,
      ...textTable(["file", "rows", "columns"], files.map(Object.values)),
      ...wide.map(
        ({ file }) => `${file} has too many variables for Stata/BE. There, load a part: use mean_* sd_* using ${file}`,
      ),
    ],
    json: { out, format, files },
  };
}
