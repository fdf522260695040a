import { type TableSettings, table, tableFiles, tableSettingsSchema } from "@certeq/library/table";
import { defineCommand } from "../cli/command.ts";
import { printedTableLines } from "../cli/text.ts";

const { shape } = tableSettingsSchema;

export default defineCommand<TableSettings>({
  name: "table",
  summary: "set fits and ML results side by side, for LaTeX, Word or a spreadsheet",
  examples: ["certeq table ml results --names ML,Bayes --out table-1"],
  arguments: { "<results...>": "folders written by certeq fit or certeq mle" },
  options: {
    names: { value: "names", help: "the columns' headings (default: the folders' names)", parser: "names" },
    parts: { value: "parts", help: "which estimates to show", schema: shape.parts },
    uncertainty: {
      value: "kind",
      help: "what stands under each estimate (default: errors for ML, intervals for a fit)",
      schema: shape.uncertainty,
    },
    level: { value: "p", help: "probability of the fits' intervals (default: each fit's own)", schema: shape.level },
    stars: { help: "mark ML's p-values with stars", off: "print no stars", schema: shape.stars },
    caption: { value: "text", help: "the table's caption" },
  },
  ignores: ["seed", "threads", "nats"],
  async run({ args, options, claimOutput }) {
    claimOutput();
    const result = await table(args, options);
    const files = await tableFiles(result);
    return {
      files,
      outcome: result,
      summary: [
        ...result.remarks,
        ...printedTableLines(result.printed),
        "",
        `Wrote to ${options.out}: ${Object.keys(files).join(", ")}.`,
      ],
      json: { results: result.results, notes: result.printed.notes },
    };
  },
});
