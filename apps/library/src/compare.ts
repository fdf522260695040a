import { existsSync, realpathSync } from "node:fs";
import { comparisonReport } from "@certeq/report";
import * as sampler from "@certeq/sampler";
import { readFittedData, toCsv } from "@certeq/tables";
import { InputError, type RunOptions } from "@certeq/task";
import { type Analysis, type Files, type Outcome, outcomeOf } from "./analysis.ts";
import { type FitSource, inheritedFrom, loadFit } from "./fit-result.ts";
import { isMleSource } from "./mle-result.ts";

export interface ComparisonSettings {
  /** One for each fit. Default: its folder, or else "fit 1", "fit 2" and so on. */
  readonly names?: readonly string[];
}

export interface Comparison extends Analysis<"compare">, sampler.Comparison {
  /** The names of the fits that did not converge. */
  readonly unconverged: readonly string[];
}

/** What each result is called. One that is given twice is refused. */
export function namesOf(sources: readonly (string | object)[], { names }: ComparisonSettings): string[] {
  const seen = new Set<string | object>();
  return sources.map((source, at) => {
    const isFolder = typeof source === "string";
    const name = names?.[at] ?? (isFolder ? source : `fit ${at + 1}`);
    if (seen.add(isFolder && existsSync(source) ? realpathSync(source) : source).size > at) return name;
    throw new InputError(`${name} is given twice. Give each fit once.`);
  });
}

async function refuseMle(sources: readonly FitSource[], names: readonly string[]): Promise<void> {
  const [mle, fit] = [true, false].map((isMle) => sources.findIndex((source) => isMleSource(source) === isMle));
  if (mle < 0) return;
  // A folder that holds neither kind has a message of its own.
  if (typeof sources[fit] === "string") await readFittedData(sources[fit]);
  throw new InputError(
    fit < 0
      ? "These are maximum-likelihood results. Give them to compareMle."
      : `${names[mle]} is a maximum-likelihood result, and ${names[fit]} is not. A pooled estimate's AIC and a hierarchical fit's leave-one-out score are not on one scale. Compare each kind among itself.`,
  );
}

/** Ranks fits of the same choices by how well each predicts a choice that was left out. */
export async function compare(
  fits: readonly FitSource[],
  settings: ComparisonSettings = {},
  run?: RunOptions,
): Promise<Comparison> {
  const unconverged: string[] = [];
  const outcomes: Outcome[] = [];
  const candidates: sampler.Candidate[] = [];
  const names = namesOf(fits, settings);
  await refuseMle(fits, names);
  for (const [at, source] of fits.entries()) {
    const name = names[at];
    const { choices } = typeof source === "string" ? await readFittedData(source) : source;
    // Each folder's draws are read only when its turn comes, so that memory holds one fit at a time.
    const posterior: sampler.Candidate["posterior"] = async () => {
      const fit = await loadFit(source);
      if (!fit.checks.converged) unconverged.push(name);
      outcomes[at] = inheritedFrom(fit, name);
      return fit;
    };
    candidates.push({ name, choices, posterior });
  }
  const comparison = await sampler.compare(candidates, run);
  const { verdict, remarks } = outcomeOf(...outcomes);
  return { ...comparison, analysis: "compare", unconverged, verdict, remarks };
}

export function comparisonFiles(comparison: Comparison): Files {
  return {
    "comparison.csv": toCsv(comparison.fits.map(({ row }) => row)),
    "report.html": comparisonReport(comparison, comparison.remarks),
  };
}
