import { compare, comparisonFiles } from "@certeq/library/compare";
import { compareMle, mleComparisonFiles } from "@certeq/library/compare-mle";
import { isMleSource } from "@certeq/library/mle-result";
import {
  comparisonTable,
  comparisonVerdict,
  describeMleComparison,
  mleComparisonTable,
  paretoWarning,
} from "@certeq/report/internal";
import { defineCommand } from "../cli/command.ts";
import { textTableOf } from "../cli/text.ts";

export default defineCommand({
  name: "compare",
  summary: "rank fits, or maximum-likelihood results, of the same choices",
  examples: ["certeq compare fit-rdu fit-eu --out comparison"],
  arguments: { "<fits...>": "folders written by certeq fit, or all by certeq mle" },
  ignores: ["seed"],
  async run({ args, claimOutput, runOptions }) {
    claimOutput();
    if (args.every(isMleSource)) {
      const ranked = await compareMle(args);
      return {
        files: mleComparisonFiles(ranked),
        outcome: ranked,
        summary: [...ranked.remarks, ...textTableOf(mleComparisonTable(ranked)), "", ...describeMleComparison(ranked)],
        json: { best: ranked.rows[0].fit, fits: ranked.rows },
      };
    }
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
