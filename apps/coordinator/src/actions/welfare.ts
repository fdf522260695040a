import { join } from "node:path";
import { type MleResult, mle } from "@certeq/mle";
import { hasLosses, parametersOf } from "@certeq/model/internal";
import { countOf } from "@certeq/report/format";
import {
  describeAgainstMl,
  describeJudged,
  describeWelfare,
  overallTable,
  welfareRemarks,
  welfareReport,
} from "@certeq/report/internal";
import { claimOutput, readFit, readFittedData, readParameters, toCsv, toCsvParts } from "@certeq/tables/internal";
import { InputError } from "@certeq/task";
import {
  type AgainstMl,
  againstMlRows,
  byMl,
  byParameters,
  byPosterior,
  type Decisions,
  decisionRows,
  listIds,
  type PreferenceDraws,
  subjectRows,
  welfare,
  welfareAgainstMl,
  withdrawalRows,
} from "@certeq/welfare/internal";
import type { Context, Result } from "../cli/command.ts";
import { exportLine, textTableOf } from "../cli/text.ts";
import type { WelfareOptions } from "../commands/welfare.ts";
import { checkShown, loadDecisions, unconvergedFit } from "./load-decisions.ts";
import { inputPaths, modelFrom } from "./load-model.ts";

interface Basis {
  readonly judge: PreferenceDraws;
  readonly converged: boolean;
  readonly remarks: readonly string[];
  readonly againstMl?: AgainstMl;
}

async function fromParameters(file: string, options: WelfareOptions): Promise<Basis> {
  const model = modelFrom(options);
  const names = parametersOf(model).map(({ name }) => name);
  // Looked for first: a table of the loss model may also lack columns, which would hide the real cause.
  const [first] = await readParameters(file, [], options, ["loss_aversion"]);
  if (!hasLosses(model) && first?.others.loss_aversion !== undefined) {
    throw new InputError(`${file} has a column loss_aversion, which this model would ignore. Add --preset cpt.`);
  }
  const rows = await readParameters(file, names, options, ["status"]);
  const unusable = rows.filter(({ others }) => others.status === "boundary" || others.status === "unidentified");
  const warning = `${file} marks ${countOf(unusable.length, "subject")} as not converged (${listIds(unusable.map(({ sid }) => sid))}). Their values are used as they stand; --fit DIR --plug-in ml leaves them out.`;
  const judge = byParameters(
    model,
    rows.map(({ sid, values, line }) => ({ sid, values, place: `${file}, row ${line}` })),
  );
  return { judge, converged: true, remarks: unusable.length > 0 ? [warning] : [] };
}

async function fromFit(folder: string, decisions: Decisions, context: Context<WelfareOptions>): Promise<Basis> {
  const { plugIn, seed, discount, newSubjects } = context.options;
  const posterior = await readFit(folder);
  const model = modelFrom(context.options, posterior);
  let estimates: Promise<MleResult> | undefined;
  const ml = async (): Promise<MleResult> => {
    estimates ??= readFittedData(folder).then(async ({ choices }) =>
      mle({ choices, model, shared: posterior.structure.shared, seed }, await context.runOptions()),
    );
    return estimates;
  };
  const judge =
    plugIn === "ml" || plugIn === "ml-normal"
      ? byMl(await ml(), { normal: plugIn === "ml-normal" })
      : byPosterior(posterior, { plugIn, seed });
  const againstMl = context.options.againstMl
    ? await welfareAgainstMl(
        { decisions, posterior, ml: await ml(), discount, newSubjects },
        await context.runOptions(),
      )
    : undefined;
  return { judge, converged: posterior.details.converged !== false, remarks: [], againstMl };
}

export async function run(context: Context<WelfareOptions>): Promise<Result> {
  const { args, options } = context;
  const { out, fit, parameters, withdrawAfter, discount, level, newSubjects, show, seed } = options;
  const source = fit ?? parameters;
  if (source === undefined)
    throw new InputError("Say whose preferences to judge by: give --fit DIR or --parameters FILE.");
  const output = claimOutput(out, { force: options.force, inputs: inputPaths(...args, source, options.layout) });
  const { decisions, leftOut, ...read } = await loadDecisions(args[0], options);
  checkShown(show, [...decisions.bySubject.keys()], args[0]);
  const basis = await (fit === undefined ? fromParameters(source, options) : fromFit(source, decisions, context));
  const { judge, converged, againstMl } = basis;
  const result = await welfare(
    { decisions, judge, withdrawAfter, discount, level, newSubjects },
    await context.runOptions(),
  );

  const remarks = [...read.remarks, ...basis.remarks];
  const files = {
    "decisions.csv": toCsvParts(decisionRows(result)),
    "subjects.csv": toCsv(subjectRows(result)),
    ...(result.withdrawals.length > 0 && { "withdrawal.csv": toCsv(withdrawalRows(result)) }),
    ...(againstMl && { "against-ml.csv": toCsv(againstMlRows(againstMl)) }),
    "report.html": welfareReport(result, { againstMl, show, remarks, converged, seed }),
  };
  output.write(files);
  const { subjects, withdrawals, ...overall } = result;
  return {
    converged,
    summary: [
      `${describeJudged(result)}.`,
      ...remarks,
      ...welfareRemarks(result),
      "",
      ...textTableOf(overallTable(result)),
      "",
      ...describeWelfare(result),
      ...(againstMl ? describeAgainstMl(againstMl) : []),
      ...(converged ? [] : [unconvergedFit(source)]),
      `Report: ${join(out, "report.html")}`,
    ],
    json: {
      out,
      files: Object.keys(files),
      subjects: subjects.length,
      fromPopulation: subjects.filter(({ basis }) => basis === "population").map(({ sid }) => sid),
      ...overall,
      leftOut,
      remarks,
      converged,
      seed,
    },
    next: exportLine(out),
  };
}
