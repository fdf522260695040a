import { type ExportSettings, exportFiles, exportResult, exportSettingsSchema } from "@certeq/library/export";
import { defineCommand } from "../cli/command.ts";
import { textTable } from "../cli/text.ts";

export default defineCommand<ExportSettings>({
  name: "export",
  summary: "write a result's numbers as CSV or for Stata, or its figures for a paper",
  examples: [
    "certeq export results --format dta --out for-stata",
    "certeq export results --format figures --out figures",
  ],
  arguments: { "<dir>": "the folder of an earlier result" },
  options: {
    format: { value: "format", help: "format of the files", schema: exportSettingsSchema.shape.format },
    font: {
      value: "file",
      help: "a .ttf or .otf font for figures in PDF, for letters other than Latin, Greek and Cyrillic",
    },
  },
  ignores: ["seed", "threads", "nats"],
  async run({ args: [folder], options, claimOutput }) {
    claimOutput();
    const exported = await exportResult(folder, options);
    const { format, remarks } = exported;
    const files = exportFiles(exported);
    const tables = exported.tables.map(({ file, rows, columns }) => ({ file, rows, columns }));
    const isFigures = format === "figures";
    return {
      files,
      outcome: exported,
      summary: [
        `Wrote to ${options.out}:`,
        ...(isFigures ? Object.keys(files) : textTable(["file", "rows", "columns"], tables.map(Object.values))),
        ...remarks,
      ],
      json: {
        format,
        files: isFigures ? exported.parts.map(({ file, caption }) => ({ file, caption })) : tables,
        remarks,
      },
    };
  },
});
