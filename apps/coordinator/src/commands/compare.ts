import { compare, comparisonFiles } from "@certeq/library/internal";
import { comparisonTable, comparisonVerdict, paretoWarning } from "@certeq/report/internal";
import { defineCommand } from "../cli/command.ts";
import { textTableOf } from "../cli/text.ts";

export default defineCommand({
  name: "compare",
  summary: "rank fits of the same choices by leave-one-out prediction",
  examples: ["certeq compare fit-rdu fit-eu --out comparison"],
  arguments: { "<fits...>": "folders written by certeq fit" },
  ignores: ["seed"],
  async run({ args, claimOutput, runOptions }) {
    claimOutput();
    const comparison = await compare(args, {}, await runOptions());
    const { unconverged, remarks } = comparison;
    const rows = comparison.fits.map(({ row }) => row);
    return {
      files: comparisonFiles(comparison),
      outcome: comparison,
      summary: [
        ...remarks,
        ...textTableOf(comparisonTable(comparison)),
        "",
        ...[comparisonVerdict(comparison), paretoWarning(comparison)].filter((line) => line !== undefined),
      ],
      json: { best: rows[0].fit, unconverged, fits: rows },
      next: { name: "export", args: [rows[0].fit], settings: { format: "dta" } },
    };
  },
});
