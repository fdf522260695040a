import { join } from "node:path";
import { countOf } from "@certeq/report/format";
import { describeConvergence, effectTable, fitReport, shareTable, typicalTable } from "@certeq/report/internal";
import { type Fit, fit, unconverged } from "@certeq/sampler/internal";
import { claimOutput, describeLeftOut, fitFiles } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, textTableOf } from "../cli/text.ts";
import type { FitOptions } from "../commands/fit.ts";
import { fitSettings } from "./fit-settings.ts";
import { loadChoices } from "./load-choices.ts";
import { endowChoices, inputPaths } from "./load-model.ts";

const WORST_SHOWN = 5;

function findings(fitted: Fit): string[] {
  const tables = [textTableOf(typicalTable(fitted)), textTableOf(effectTable(fitted)), textTableOf(shareTable(fitted))];
  return tables.filter((lines) => lines.length > 1).flatMap((lines) => [...lines, ""]);
}

export async function run(context: Context<FitOptions>): Promise<Result> {
  const { args, options } = context;
  const { out } = options;
  const output = claimOutput(out, { force: options.force, inputs: inputPaths(...args, options.prior, options.layout) });
  const read = await loadChoices(args[0], context);
  const data = { ...read, choices: endowChoices(read.choices, options) };
  const { choices, leftOut } = data;
  const fitted = await fit(choices, await fitSettings(options, data), await context.runOptions());

  const { converged, sampling, earlierWeight, orderedBy } = fitted;
  const remarks = [describeLeftOut(data)].filter((remark) => remark !== undefined);
  const details = { converged, sampling, earlierWeight, orderedBy, leftOut };
  const files = { ...(await fitFiles(fitted, data, details)), "report.html": fitReport(fitted, choices, remarks) };
  output.write(files);

  const counts = { subjects: choices.subjects.length, choices: choices.pair.length };
  const worst = unconverged(fitted.summary, sampling.ess).slice(0, WORST_SHOWN);
  return {
    converged,
    summary: [
      `Fitted ${countOf(counts.choices, "choice")} by ${countOf(counts.subjects, "subject")}, with ${countOf(sampling.chains, "chain")} of ${countOf(sampling.iterations, "iteration")}.`,
      ...remarks,
      "",
      ...findings(fitted),
      ...describeConvergence(fitted),
      `Report: ${join(out, "report.html")}`,
    ],
    json: {
      out,
      files: Object.keys(files),
      ...counts,
      ...details,
      model: fitted.model,
      seed: fitted.seed,
      typical: typicalTable(fitted).rows,
      effects: effectTable(fitted).rows,
      shares: shareTable(fitted).rows,
      worst,
    },
    next: converged ? commandLine("welfare", "DECISIONS.csv", "--fit", out) : undefined,
  };
}
