import { realpathSync } from "node:fs";
import { join } from "node:path";
import { comparisonReport, comparisonTable, comparisonVerdict, paretoWarning } from "@certeq/report/internal";
import { type Candidate, compare } from "@certeq/sampler";
import { claimOutput, readFit, readFittedData, toCsv } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, textTableOf } from "../cli/text.ts";

export async function run({ args: folders, options, runOptions }: Context): Promise<Result> {
  const output = claimOutput(options.out, { force: options.force, inputs: folders });
  const unconverged: string[] = [];
  const candidates: Candidate[] = [];
  for (const name of folders) {
    const { choices } = await readFittedData(name);
    if (candidates.some((earlier) => realpathSync(earlier.name) === realpathSync(name))) {
      throw new InputError(`${name} is given twice. Give each fit once.`);
    }
    const posterior: Candidate["posterior"] = async () => {
      const fit = await readFit(name);
      if (fit.details.converged === false) unconverged.push(name);
      return fit;
    };
    candidates.push({ name, choices, posterior });
  }
  const comparison = await compare(candidates, await runOptions());
  const remarks = unconverged.map((name) => `${name} did not converge, so its score is unreliable.`);
  const rows = comparison.fits.map(({ row }) => row);
  output.write({ "comparison.csv": toCsv(rows), "report.html": comparisonReport(comparison, remarks) });
  return {
    summary: [
      ...textTableOf(comparisonTable(comparison)),
      "",
      ...[comparisonVerdict(comparison), ...remarks, paretoWarning(comparison)].filter((line) => line !== undefined),
      `Report: ${join(options.out, "report.html")}`,
    ],
    json: { out: options.out, best: rows[0].fit, unconverged, fits: rows },
    next: commandLine("welfare", "DECISIONS.csv", "--fit", rows[0].fit),
  };
}
