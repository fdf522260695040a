// A fit is one type, whether it was just made or read from its folder.

import { type Covariates, columnOf } from "@certeq/model/internal";
import { inheritedRemarks } from "@certeq/report/verdict";
import {
  checkFit,
  type EstimateSettings,
  type Estimates,
  effectsOf,
  estimatesOf,
  type FitEffects,
  type Fit as SampledFit,
  type SummaryRow,
  unconverged,
} from "@certeq/sampler/internal";
import { type LeftOut, readFit as readFitFolder, type StoredFit } from "@certeq/tables/internal";
import type { Analysis, Outcome } from "./analysis.ts";

export interface Fit extends Omit<Analysis<"fit">, "checks">, SampledFit, EstimateSettings {
  /** Every column of the table that has one value a subject, whether or not the model used it. */
  readonly covariates: Covariates;
  readonly leftOut?: LeftOut;
  /** The typical subject, the population, effects, groups, shares, and every subject and occasion. */
  readonly estimates: Estimates & FitEffects;
}

/** Adds the estimates, which are worked out when they are first asked for. */
export function asFit(parts: Omit<Fit, "analysis" | "verdict" | "estimates">): Fit {
  let estimates: Fit["estimates"] | undefined;
  return {
    ...parts,
    analysis: "fit",
    verdict: parts.checks.verdict,
    get estimates(): Fit["estimates"] {
      estimates ??= { ...estimatesOf(parts), ...effectsOf(parts) };
      return estimates;
    },
  };
}

/** A fit, or the path of its folder. */
export type FitSource = string | Fit;

/** A folder of format 1 has no checks, so they are worked out for the model that it holds. */
export function fromFolder({ details, choicesHash: _, ...stored }: StoredFit): Fit {
  const summary = stored.summary as unknown as SummaryRow[];
  const { chains, perChain } = stored.draws;
  // A program that wrote format 1 itself need not have recorded how the chains ran.
  const {
    sampling = { chains, warmup: 0, iterations: perChain, thin: 1, ess: 0 },
    converged = unconverged(summary, sampling.ess).length === 0,
    remarks = [],
    ...rest
  } = details as Partial<Fit>;
  const fit = { ...rest, ...stored, summary, sampling, converged, remarks };
  return asFit({ ...fit, checks: stored.checks ?? checkFit(fit) });
}

/** Reads a fit's folder. One in which anything has changed is refused. */
export const readFit = async (folder: string): Promise<Fit> => fromFolder(await readFitFolder(folder));

export const loadFit = async (source: FitSource): Promise<Fit> =>
  typeof source === "string" ? readFit(source) : source;

/** What messages call a fit. */
export const fitName = (source?: FitSource): string =>
  typeof source === "string" ? `The fit in ${source}` : "The fit";

/** What a result takes over from a fit that it read. Give it to `outcomeOf`. */
export const inheritedFrom = ({ checks }: Pick<Fit, "checks">, name: string): Outcome => ({
  verdict: checks.verdict,
  checks,
  remarks: inheritedRemarks(name, checks),
});

/** All draws of a variable of `fit.summary`, such as "mean[r]" or "r[7]", one chain after another. */
export const drawsOf = (fit: Fit, variable: string): Float32Array => columnOf(fit.draws, variable);
