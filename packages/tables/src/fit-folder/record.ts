// fit.json: what was assumed, and the hashes by which a change to any part of the folder is found.
import { createHash } from "node:crypto";
import { checksSchema, type Draws, modelSchema, priorSchema, structureSchema } from "@certeq/model/internal";
import * as z from "zod";

/** Format 1 has no `checks`, `node`, `tableHashes`, `recordHash` or attributes, and holds only pairs. */
export const FORMAT_VERSION = 2;

export const FILES = {
  record: "fit.json",
  summary: "summary.csv",
  draws: "draws.arrow",
  choices: "choices.csv",
  /** Only if some questions are not pairs. */
  questions: "questions.csv",
  covariates: "covariates.csv",
  /** Only if the answers have attributes. They stand apart, since a foreign column may have one of our names. */
  attributes: "attributes.csv",
} as const;

export const recordSchema = z.object({
  checks: checksSchema.optional(),
  model: modelSchema,
  priors: priorSchema,
  structure: structureSchema,
  seed: z.number(),
  choicesHash: z.string(),
  drawsHash: z.string(),
  tableHashes: z.record(z.string(), z.string()).default({}),
  details: z.record(z.string(), z.unknown()),
  subjects: z.array(z.string()),
});

export type FitRecord = z.infer<typeof recordSchema>;

export function hashDraws({ variables, chains, columns }: Draws): string {
  const hash = createHash("sha256").update(JSON.stringify([chains, variables]));
  for (const column of columns) hash.update(column);
  return hash.digest("hex");
}

/** Blind to line ends, which git changes on Windows. */
export const hashText = (text: string): string =>
  createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");

/** Blind to white space, so that a formatter may tidy the file. */
export const hashRecord = (record: object): string => hashText(JSON.stringify({ ...record, recordHash: undefined }));
