// A fit's folder stands alone: it holds the posterior, what was assumed, and the data as they were read.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Choices,
  type Covariates,
  type Draws,
  modelSchema,
  type Posterior,
  type Prior,
  priorSchema,
  structureSchema,
} from "@certeq/model/internal";
import { InputError, parseInput, VERSION } from "@certeq/task/internal";
import * as z from "zod";
import { choiceDataFrom, hashChoices } from "./choices.ts";
import { drawsToArrow, readDraws } from "./draws.ts";
import { isKnownName } from "./layout/known.ts";
import { Source } from "./layout/source.ts";
import { LIMITS } from "./limits.ts";
import { readBytes } from "./read/bytes.ts";
import { readResultColumns } from "./read/result-csv.ts";
import { readTable } from "./read/table-file.ts";
import { decodeText } from "./read/text.ts";
import { choicesCsv, covariatesCsv, toCsv } from "./write/csv.ts";
import type { FileContent } from "./write/output-folder.ts";

const FORMAT_VERSION = 1;
const FILES = {
  record: "fit.json",
  summary: "summary.csv",
  draws: "draws.arrow",
  choices: "choices.csv",
  covariates: "covariates.csv",
} as const;

const recordSchema = z.object({
  model: modelSchema,
  priors: priorSchema,
  structure: structureSchema,
  seed: z.number(),
  choicesHash: z.string(),
  drawsHash: z.string(),
  details: z.record(z.string(), z.unknown()),
  subjects: z.array(z.string()),
});

export interface StoredFit extends Posterior {
  readonly prior: Prior;
  readonly seed: number;
  /** Equal for fits of the same choices. */
  readonly choicesHash: string;
  /** Whatever else the writer recorded, such as settings, convergence and rows left out. */
  readonly details: Readonly<Record<string, unknown>>;
}

export interface FittedData {
  readonly choices: Choices;
  readonly covariates: Covariates;
}

function hashDraws({ variables, chains, columns }: Draws): string {
  const hash = createHash("sha256").update(JSON.stringify([chains, variables]));
  for (const column of columns) hash.update(column);
  return hash.digest("hex");
}

/** The files of a fit's folder, for `OutputFolder.write`. Keep times and paths out of `details`, so that runs repeat. */
export async function fitFiles(
  fit: Posterior & { readonly prior: Prior; readonly seed: number; readonly summary: readonly object[] },
  { choices, covariates }: FittedData,
  details: StoredFit["details"] = {},
): Promise<Record<string, FileContent>> {
  const { model, prior, structure, seed, subjects, draws } = fit;
  const hashes = { choicesHash: hashChoices(choices), drawsHash: hashDraws(draws) };
  const record = {
    formatVersion: FORMAT_VERSION,
    certeq: VERSION,
    model,
    priors: prior,
    seed,
    ...hashes,
    details,
    structure,
    subjects,
  };
  return {
    [FILES.summary]: toCsv(fit.summary),
    [FILES.draws]: await drawsToArrow(draws),
    [FILES.choices]: choicesCsv(choices),
    [FILES.covariates]: covariatesCsv(choices.subjects, covariates),
    [FILES.record]: `${JSON.stringify(record, null, 2)}\n`,
  };
}

const REMEDY = "Restore the folder, or run the fit again.";
const changed = (file: string): InputError =>
  new InputError(`${file} has changed since the fit was written. ${REMEDY}`);

function fileIn(folder: string, name: string): string {
  if (existsSync(join(folder, name))) return join(folder, name);
  if (name !== FILES.record) throw new InputError(`${folder} has lost its ${name}. ${REMEDY}`);
  const problem = existsSync(folder) ? `is not a fit's folder: it has no ${name}` : "does not exist";
  throw new InputError(`${folder} ${problem}. Give the --out folder of certeq fit.`);
}

async function readRecord(folder: string): Promise<z.infer<typeof recordSchema>> {
  const file = fileIn(folder, FILES.record);
  const text = decodeText(await readBytes(file, LIMITS.bytes));
  let record: { formatVersion: number };
  try {
    record = z.looseObject({ formatVersion: z.int().positive() }).parse(JSON.parse(text));
  } catch {
    throw new InputError(`${file} is damaged. ${REMEDY}`);
  }
  if (record.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `${file} is in format ${record.formatVersion}, and this certeq reads format ${FORMAT_VERSION}. Update certeq, or run the fit again.`,
    );
  }
  return parseInput(recordSchema, record, `${file} is damaged`);
}

export async function readFit(folder: string): Promise<StoredFit> {
  const { priors, drawsHash, ...record } = await readRecord(folder);
  const file = fileIn(folder, FILES.draws);
  const draws = await readDraws(file);
  if (hashDraws(draws) !== drawsHash) throw changed(file);
  return { ...record, prior: priors, draws };
}

/** The choices and covariates that a fit was made from. */
export async function readFittedData(folder: string): Promise<FittedData> {
  const { choicesHash } = await readRecord(folder);
  const [file, covariatesFile] = [fileIn(folder, FILES.choices), fileIn(folder, FILES.covariates)];
  const setting = { name: "certeq", layout: {}, filtered: 0, decimal: "point", cleanIds: true } as const;
  const { choices } = choiceDataFrom(new Source(await readTable(file, isKnownName), setting), { indifference: "half" });
  if (hashChoices(choices) !== choicesHash) throw changed(file);
  const [ids, ...columns] = await readResultColumns(covariatesFile);
  if (JSON.stringify(ids.values) !== JSON.stringify(choices.subjects)) throw changed(covariatesFile);
  return { choices, covariates: Object.fromEntries(columns.map(({ name, values }) => [name, Array.from(values)])) };
}
