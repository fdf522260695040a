import { join } from "node:path";
import { agreementTable, reduceReport, reductionWarning } from "@certeq/report/internal";
import { reduce } from "@certeq/studies";
import { toCsv } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { exportLine, textTableOf } from "../cli/text.ts";
import type { ReduceOptions } from "../commands/refits.ts";
import { loadStudy } from "./load-study.ts";

export async function run(context: Context<ReduceOptions>): Promise<Result> {
  const { out, keep, repetitions, complete, newSubjects, seed } = context.options;
  const { output, remarks, ...study } = await loadStudy(context);
  const result = await reduce({ ...study, keep, repetitions, complete, newSubjects, seed }, await context.runOptions());
  const each = result.trials.flatMap(({ keep, complete, repetition, converged, agreement }) =>
    Object.entries(agreement).map(([quantity, own]) => ({ keep, complete, repetition, quantity, ...own, converged })),
  );
  const files = {
    "agreement.csv": toCsv(result.agreement),
    "repetitions.csv": toCsv(each),
    "report.html": reduceReport(result, remarks),
  };
  output.write(files);
  const warning = reductionWarning(result);
  return {
    converged: !warning,
    summary: [
      "Agreement of subjects' posterior means with those from all choices:",
      ...textTableOf(agreementTable(result)),
      "",
      ...remarks,
      ...(warning ? [warning] : []),
      `Report: ${join(out, "report.html")}`,
    ],
    json: { out, files: Object.keys(files), converged: !warning, remarks, seed, agreement: result.agreement },
    next: exportLine(out),
  };
}
