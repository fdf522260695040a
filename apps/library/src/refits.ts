// The analyses that fit one study many times.

import { DEFAULT_SEED } from "@certeq/model/internal";
import { reduceReport, sensitivityReport } from "@certeq/report";
import * as studies from "@certeq/studies";
import { type TableOptions, toCsv } from "@certeq/tables";
import type { RunOptions } from "@certeq/task";
import { checkPrizes } from "@certeq/welfare/internal";
import type { Analysis, Files } from "./analysis.ts";
import { type FitSettings, samplerSettings } from "./fit.ts";
import { type ChoiceSource, loadChoices } from "./inputs/choices.ts";
import { type DecisionSource, loadDecisions } from "./inputs/decisions.ts";

export interface RefitSettings extends FitSettings, Pick<studies.ReduceSettings, "newSubjects"> {
  /** Decisions whose welfare is compared too. */
  readonly decisions?: DecisionSource;
  readonly decisionsLayout?: TableOptions["layout"];
}

export interface ReduceSettings
  extends RefitSettings,
    Pick<studies.ReduceSettings, "keep" | "repetitions" | "complete"> {}
export interface Reduction extends Analysis<"reduce">, studies.Reduction {}

export interface SensitivitySettings
  extends RefitSettings,
    Pick<studies.SensitivitySettings, "factor" | "withdrawAfter" | "discount"> {}
export interface Sensitivity extends Analysis<"sensitivity">, studies.Sensitivity {
  readonly seed: number;
}

async function loadRefits(
  source: ChoiceSource,
  settings: RefitSettings,
): Promise<studies.SensitivitySettings & Pick<Reduction, "remarks">> {
  const { decisions, decisionsLayout: layout, decimal, endowment, newSubjects } = settings;
  const data = await loadChoices(source, settings);
  const sampling = await samplerSettings(settings, data);
  const loaded = decisions === undefined ? undefined : await loadDecisions(decisions, { layout, decimal, endowment });
  if (loaded && sampling.model) checkPrizes(loaded.decisions, sampling.model);
  return {
    ...sampling,
    choices: data.choices,
    newSubjects,
    decisions: loaded?.decisions,
    remarks: [...data.remarks, ...(loaded?.remarks ?? [])],
  };
}

/** Finds how much would have been lost had subjects made fewer choices. */
export async function reduce(choices: ChoiceSource, settings: ReduceSettings, run?: RunOptions): Promise<Reduction> {
  const { remarks, ...loaded } = await loadRefits(choices, settings);
  const { keep, repetitions, complete } = settings;
  return { ...(await studies.reduce({ ...loaded, keep, repetitions, complete }, run)), analysis: "reduce", remarks };
}

/** Refits under wider and narrower priors, and finds how far the population and welfare move. */
export async function sensitivity(
  choices: ChoiceSource,
  settings: SensitivitySettings = {},
  run?: RunOptions,
): Promise<Sensitivity> {
  const { remarks, ...loaded } = await loadRefits(choices, settings);
  const { factor, withdrawAfter, discount, seed = DEFAULT_SEED } = settings;
  return {
    ...(await studies.sensitivity({ ...loaded, factor, withdrawAfter, discount }, run)),
    analysis: "sensitivity",
    seed,
    remarks,
  };
}

export function reductionFiles(result: Reduction): Files {
  const each = result.refits.flatMap(({ keep, complete, repetition, converged, agreement }) =>
    Object.entries(agreement).map(([quantity, own]) => ({ keep, complete, repetition, quantity, ...own, converged })),
  );
  return {
    "agreement.csv": toCsv(result.agreement),
    "repetitions.csv": toCsv(each),
    "report.html": reduceReport(result, result.remarks),
  };
}

export function sensitivityFiles(result: Sensitivity): Files {
  return {
    "sensitivity.csv": toCsv([...result.population, ...result.welfare]),
    "report.html": sensitivityReport(result, result.seed, result.remarks),
  };
}
