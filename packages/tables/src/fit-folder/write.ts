// A fit's folder stands alone: it holds the posterior, what was assumed, and the data as they were read.

import type { Checks, Choices, Covariates, Posterior, Prior } from "@certeq/model/internal";
import { VERSION } from "@certeq/task/internal";
import { hashChoices } from "../choices.ts";
import { drawsToArrow } from "../draws.ts";
import { attributesCsv, covariatesCsv, toCsv } from "../write/csv.ts";
import type { FileContent } from "../write/output-folder.ts";
import { answerFiles } from "./answers.ts";
import { FILES, FORMAT_VERSION, hashDraws, hashRecord, hashText } from "./record.ts";

export interface FittedData {
  readonly choices: Choices;
  readonly covariates: Covariates;
}

/** What the sampler's fit says of its own run. It is recorded under `details`. */
const RUN_DETAILS = ["converged", "sampling", "earlierWeight", "orderedBy"] as const;

interface WrittenFit extends Posterior, Partial<Record<(typeof RUN_DETAILS)[number], unknown>> {
  readonly checks?: Checks;
  readonly prior: Prior;
  readonly seed: number;
  readonly summary: readonly object[];
}

/** The files of a fit's folder, for `OutputFolder.write`. Keep times and paths out of `details`, so that runs repeat. */
export async function fitFiles(
  fit: WrittenFit,
  { choices, covariates }: FittedData,
  details: Readonly<Record<string, unknown>> = {},
): Promise<Record<string, FileContent>> {
  const { model, prior, structure, seed, subjects, draws } = fit;
  const tables = {
    [FILES.summary]: toCsv(fit.summary),
    ...answerFiles(choices),
    [FILES.covariates]: covariatesCsv(choices.subjects, covariates),
    ...(choices.attributes && { [FILES.attributes]: attributesCsv(choices) }),
  };
  const record = {
    formatVersion: FORMAT_VERSION,
    certeq: VERSION,
    node: process.version,
    checks: fit.checks,
    model,
    priors: prior,
    seed,
    choicesHash: hashChoices(choices),
    drawsHash: hashDraws(draws),
    tableHashes: Object.fromEntries(Object.entries(tables).map(([name, text]) => [name, hashText(text)])),
    details: { ...Object.fromEntries(RUN_DETAILS.map((name) => [name, fit[name]])), ...details },
    structure,
    subjects,
  };
  return {
    ...tables,
    [FILES.draws]: await drawsToArrow(draws),
    [FILES.record]: `${JSON.stringify({ ...record, recordHash: hashRecord(record) }, null, 2)}\n`,
  };
}
