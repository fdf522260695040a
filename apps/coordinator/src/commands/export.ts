import { type ExportSettings, exportFiles, exportResult, exportSettingsSchema } from "@certeq/library/export";
import { defineCommand } from "../cli/command.ts";
import { textTable } from "../cli/text.ts";

export default defineCommand<ExportSettings>({
  name: "export",
  summary: "write a result's draws and tables as CSV or for Stata",
  examples: ["certeq export results --format dta --out for-stata"],
  arguments: { "<dir>": "the folder of an earlier result" },
  options: { format: { value: "format", help: "format of the files", schema: exportSettingsSchema.shape.format } },
  ignores: ["seed", "threads", "nats"],
  async run({ args: [folder], options, claimOutput }) {
    claimOutput();
    const exported = await exportResult(folder, options);
    const { format, remarks } = exported;
    const files = exported.tables.map(({ file, rows, columns }) => ({ file, rows, columns }));
    return {
      files: exportFiles(exported),
      outcome: exported,
      summary: [
        `Wrote to ${options.out}:`,
        ...textTable(["file", "rows", "columns"], files.map(Object.values)),
        ...remarks,
      ],
      json: { format, files, remarks },
    };
  },
});
