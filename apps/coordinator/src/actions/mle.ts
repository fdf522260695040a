import { join } from "node:path";
import { besideRows, estimateRow, mlBesideBayes, mle } from "@certeq/mle";
import type { Choices } from "@certeq/model";
import {
  describePooled,
  describeSubjects,
  insideTable,
  mleReport,
  pooledTable,
  statusCounts,
} from "@certeq/report/internal";
import {
  claimOutput,
  describeLeftOut,
  hashChoices,
  type LeftOut,
  readFit,
  readFittedData,
  type StoredFit,
  toCsv,
} from "@certeq/tables/internal";
import { InputError } from "@certeq/task";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, textTableOf } from "../cli/text.ts";
import type { MleOptions } from "../commands/mle.ts";
import { loadChoices } from "./load-choices.ts";
import { checkShown, unconvergedFit } from "./load-decisions.ts";
import { endowChoices, inputPaths, modelArguments, modelFrom } from "./load-model.ts";

async function choicesFor(
  context: Context<MleOptions>,
  fit?: StoredFit,
): Promise<{ choices: Choices; leftOut?: LeftOut; remark?: string }> {
  const { args, options } = context;
  if (args.length === 0) {
    if (options.fit === undefined) throw new InputError("Give a table of choices, or a fit's folder as --fit.");
    return readFittedData(options.fit);
  }
  const data = await loadChoices(args[0], context);
  const choices = endowChoices(data.choices, options);
  if (fit && fit.choicesHash !== hashChoices(choices)) {
    throw new InputError(
      `${options.fit} is a fit of other choices than ${args[0]}. Leave the file out to use the fit's own.`,
    );
  }
  return { choices, leftOut: data.leftOut, remark: describeLeftOut(data) };
}

export async function run(context: Context<MleOptions>): Promise<Result> {
  const { args, options } = context;
  const { out, pooled: pooledOnly, show, starts, level, seed } = options;
  if (pooledOnly && show) throw new InputError("--pooled estimates no single subject. Leave out --show or --pooled.");
  const output = claimOutput(out, { force: options.force, inputs: inputPaths(...args, options.fit, options.layout) });
  const fit = options.fit === undefined ? undefined : await readFit(options.fit);
  const model = modelFrom(options, fit);
  const { choices, leftOut, remark } = await choicesFor(context, fit);
  checkShown(show, choices.subjects, "the study");
  const shared = options.share ?? fit?.structure.shared;
  const result = await mle({ choices, model, pooledOnly, shared, starts, level, seed }, await context.runOptions());
  const beside = fit && mlBesideBayes(result, fit);

  const isFitSound = fit?.details.converged !== false;
  const remarks = [remark, !isFitSound && unconvergedFit(String(options.fit))].filter(
    (line) => typeof line === "string",
  );
  const pooled = estimateRow(result.pooled);
  const files = {
    "estimates.csv": toCsv(pooledOnly ? [pooled] : result.subjects.map(estimateRow)),
    ...(!pooledOnly && { "pooled.csv": toCsv([pooled]) }),
    ...(beside && { "beside-bayes.csv": toCsv(besideRows(beside)) }),
    "report.html": mleReport(result, { beside, show, remarks }),
  };
  output.write(files);
  return {
    converged: isFitSound && (!pooledOnly || result.pooled.status === "converged"),
    summary: [
      ...textTableOf(pooledTable(result)),
      "",
      ...describePooled(result),
      ...describeSubjects(result),
      ...(beside ? ["", ...textTableOf(insideTable(beside)), ""] : []),
      ...remarks,
      `Report: ${join(out, "report.html")}`,
    ],
    json: {
      out,
      files: Object.keys(files),
      subjects: choices.subjects.length,
      choices: choices.pair.length,
      leftOut,
      model,
      seed,
      pooled,
      statuses: pooledOnly ? undefined : statusCounts(result.subjects),
      representative: beside && besideRows({ ...beside, subjects: [] })[0],
    },
    next: fit ? undefined : commandLine("fit", args[0], ...modelArguments(model)),
  };
}
