// The one way into a fit's folder. Whatever has changed since it was written is refused.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Checks } from "@certeq/model/internal";
import {
  attributeOf,
  findColumn,
  type Posterior,
  type Prior,
  parametersOf,
  VARIABLE,
  withAttributes,
} from "@certeq/model/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { hashChoices } from "../choices.ts";
import { readDraws } from "../draws.ts";
import { LIMITS } from "../limits.ts";
import { readBytes } from "../read/bytes.ts";
import { readResultColumns } from "../read/result-csv.ts";
import { decodeText } from "../read/text.ts";
import { readAnswerFiles } from "./answers.ts";
import { withFactors } from "./format-1.ts";
import { FILES, type FitRecord, FORMAT_VERSION, hashDraws, hashRecord, hashText, recordSchema } from "./record.ts";
import type { FittedData } from "./write.ts";

export interface StoredFit extends Posterior, FittedData {
  /** Absent in format 1. */
  readonly checks?: Checks;
  readonly prior: Prior;
  readonly seed: number;
  /** The rows of summary.csv. An empty cell is NaN. */
  readonly summary: readonly Readonly<Record<string, string | number>>[];
  /** Equal for fits of the same choices. */
  readonly choicesHash: string;
  /** Whatever else the writer recorded, such as settings, convergence and rows left out. */
  readonly details: Readonly<Record<string, unknown>>;
}

const REMEDY = "Restore the folder, or run the fit again.";
const changed = (file: string): InputError =>
  new InputError(`${file} has changed since the fit was written. ${REMEDY}`);
const readText = async (file: string): Promise<string> => decodeText(await readBytes(file, LIMITS.bytes));

export const holdsFit = (folder: string): boolean => existsSync(join(folder, FILES.record));

function fileIn(folder: string, name: string): string {
  if (existsSync(join(folder, name))) return join(folder, name);
  if (holdsFit(folder)) throw new InputError(`${folder} has lost its ${name}. ${REMEDY}`);
  const problem = existsSync(folder) ? `is not a fit's folder: it has no ${name}` : "does not exist";
  throw new InputError(`${folder} ${problem}. Give the folder that a fit was written to.`);
}

/** The record, once it and the tables that it vouches for have been checked. */
async function readRecord(folder: string): Promise<FitRecord> {
  const file = fileIn(folder, FILES.record);
  const text = await readText(file);
  let stored: { formatVersion: number; recordHash?: string };
  try {
    stored = JSON.parse(text);
    z.int().positive().parse(stored.formatVersion);
  } catch {
    throw new InputError(`${file} is damaged. ${REMEDY}`);
  }
  if (stored.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `${file} is in format ${stored.formatVersion}, and this certeq reads formats up to ${FORMAT_VERSION}. Update certeq, or run the fit again.`,
    );
  }
  const record = parseInput(recordSchema, stored, `${file} is damaged`);
  const isHashed = stored.formatVersion > 1 || stored.recordHash !== undefined;
  if (isHashed && hashRecord(stored) !== stored.recordHash) throw changed(file);
  for (const name of Object.values(FILES).filter((own) => own in record.tableHashes)) {
    const table = fileIn(folder, name);
    if (hashText(await readText(table)) !== record.tableHashes[name]) throw changed(table);
  }
  return record;
}

async function readData(folder: string, { choicesHash, tableHashes }: FitRecord): Promise<FittedData> {
  const [file, covariatesFile] = [fileIn(folder, FILES.choices), fileIn(folder, FILES.covariates)];
  const choices = await readAnswerFiles(
    file,
    FILES.questions in tableHashes ? fileIn(folder, FILES.questions) : undefined,
  );
  if (hashChoices(choices) !== choicesHash) throw changed(file);
  const [ids, ...columns] = await readResultColumns(covariatesFile);
  if (JSON.stringify(ids.values) !== JSON.stringify(choices.subjects)) throw changed(covariatesFile);
  const [, ...byRow] = FILES.attributes in tableHashes ? await readResultColumns(fileIn(folder, FILES.attributes)) : [];
  return {
    choices: { ...choices, ...withAttributes(byRow.map(({ name, values }) => [name, attributeOf(values)])) },
    covariates: Object.fromEntries(columns.map(({ name, values }) => [name, Array.from(values)])),
  };
}

async function readSummary(file: string, variables: readonly string[]): Promise<StoredFit["summary"]> {
  const columns = await readResultColumns(file);
  if (JSON.stringify(columns[0].values) !== JSON.stringify(variables)) throw changed(file);
  return variables.map((_, row) =>
    Object.fromEntries(columns.map(({ name, values }) => [name, values[row] ?? Number.NaN])),
  );
}

/** Format 1 has no hash of its record, but the draws show at least which parameters and subjects it must name. */
function describesItsDraws({ model, structure, subjects, draws }: Posterior): boolean {
  const names = parametersOf(model).map(({ name }) => name);
  const drawn = draws.variables.flatMap((variable) => /^mean\[(\w+)/.exec(variable)?.[1] ?? []);
  return (
    drawn.every((name) => names.includes(name)) &&
    names.every((name) => subjects.every((sid) => findColumn(draws, VARIABLE.subject(structure, name, sid))))
  );
}

/** Reads a fit's folder whole, and checks every file of it. */
export async function readFit(folder: string): Promise<StoredFit> {
  const record = await readRecord(folder);
  const { priors, drawsHash, tableHashes, ...rest } = record;
  const file = fileIn(folder, FILES.draws);
  const draws = await readDraws(file);
  if (hashDraws(draws) !== drawsHash) throw changed(file);
  const fit = { ...rest, prior: priors, draws };
  if (Object.keys(tableHashes).length === 0 && !describesItsDraws(fit)) throw changed(join(folder, FILES.record));
  const summary = await readSummary(fileIn(folder, FILES.summary), draws.variables);
  const data = await readData(folder, record);
  return { ...fit, structure: withFactors(fit.structure, data.covariates), summary, ...data };
}

/** Only the choices and covariates that a fit was made from. */
export async function readFittedData(folder: string): Promise<FittedData> {
  return readData(folder, await readRecord(folder));
}
