import { join } from "node:path";
import { describeSensitivity, sensitivityReport, sensitivityTable } from "@certeq/report/internal";
import { sensitivity } from "@certeq/studies";
import { toCsv } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { Context, Result } from "../cli/command.ts";
import { exportLine, textTableOf } from "../cli/text.ts";
import type { SensitivityOptions } from "../commands/refits.ts";
import { loadStudy } from "./load-study.ts";

export async function run(context: Context<SensitivityOptions>): Promise<Result> {
  const { out, factor, withdrawAfter, discount, newSubjects, seed, decisions } = context.options;
  if (decisions === undefined && (withdrawAfter ?? discount) !== undefined) {
    throw new InputError("--withdraw-after and --discount need a table of decisions. Give it as --decisions.");
  }
  const { output, remarks, ...study } = await loadStudy(context);
  const settings = { ...study, factor, withdrawAfter, discount, newSubjects, seed };
  const result = await sensitivity(settings, await context.runOptions());
  const shifts = [...result.population, ...result.welfare];
  const files = { "sensitivity.csv": toCsv(shifts), "report.html": sensitivityReport(result, seed, remarks) };
  output.write(files);
  const converged = result.variants.every((variant) => variant.converged);
  return {
    converged,
    summary: [
      ...textTableOf(sensitivityTable(result)),
      "",
      ...describeSensitivity(result),
      ...remarks,
      `Report: ${join(out, "report.html")}`,
    ],
    json: { out, files: Object.keys(files), converged, remarks, seed, variants: result.variants, shifts },
    next: exportLine(out),
  };
}
