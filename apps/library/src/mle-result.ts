// The part of a maximum-likelihood result that its folder records, and that comparisons and tables need.
import type { MleCandidate, MleResult } from "@certeq/mle/internal";
import { type Choices, type EffectEstimates, sortedChoices } from "@certeq/model/internal";
import { hashChoices, holdsMle, mleRecordFiles, readMleRecord } from "@certeq/tables/internal";
import type { Files, Outcome } from "./analysis.ts";

export interface PooledMle
  extends Omit<Outcome, "checks">,
    EffectEstimates,
    Pick<MleResult, "model" | "checks" | "pooled" | "regression" | "seed">,
    Pick<MleCandidate, "hashes"> {
  readonly counts: { readonly subjects: number; readonly choices: number };
}

/** A result of `mle` or `readMle`, or the path of its folder. */
export type MleSource = string | PooledMle;

/** The endowment is an assumption, on which two estimates from the same answers may differ. */
export function describeSample(choices: Choices): Pick<PooledMle, "counts" | "hashes"> {
  const unendowed = sortedChoices({
    ...choices,
    questions: choices.questions.map((own) => ({ ...own, endowment: 0 })),
  });
  return {
    counts: { subjects: choices.subjects.length, choices: choices.subject.length },
    hashes: { answers: hashChoices(unendowed), prizes: hashChoices(choices) },
  };
}

export function recordFiles(result: PooledMle): Files {
  const { verdict, checks, remarks, model, seed, counts, hashes, pooled, level, quantities, effects, groups } = result;
  const record: PooledMle = {
    ...{ verdict, checks, remarks, model, seed, counts, hashes, pooled, level, quantities, effects, groups },
    regression: result.regression,
  };
  return mleRecordFiles(record);
}

/** Reads the pooled estimates from the folder of `mle`. A record that has changed is refused. */
export const readMle = async (folder: string): Promise<PooledMle> => (await readMleRecord(folder)) as PooledMle;

export const loadMle = async (source: MleSource): Promise<PooledMle> =>
  typeof source === "string" ? readMle(source) : source;

export const isMleSource = (source: string | object): boolean =>
  typeof source === "string" ? holdsMle(source) : "regression" in source;
