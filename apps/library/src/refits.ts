// The analyses that fit one study many times.

import { convergenceVerdict, DEFAULT_SEED } from "@certeq/model/internal";
import { reduceReport, sensitivityReport } from "@certeq/report";
import * as studies from "@certeq/studies";
import { type TableOptions, toCsv } from "@certeq/tables";
import type { RunOptions } from "@certeq/task";
import { checkPrizes } from "@certeq/welfare/internal";
import { type Analysis, type Files, type Outcome, outcomeOf } from "./analysis.ts";
import { type FitSettings, samplerSettings } from "./fit.ts";
import { inheritedFrom } from "./fit-result.ts";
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
export interface Reduction extends Omit<Analysis<"reduce">, "checks">, studies.Reduction {}

export interface SensitivitySettings
  extends RefitSettings,
    Pick<studies.SensitivitySettings, "factor" | "withdrawAfter" | "discount"> {}
export interface Sensitivity extends Omit<Analysis<"sensitivity">, "checks">, studies.Sensitivity {
  readonly seed: number;
}

async function loadRefits(
  source: ChoiceSource,
  settings: RefitSettings,
): Promise<studies.SensitivitySettings & { outcome: Outcome }> {
  const { decisions, decisionsLayout: layout, decimal, endowment, newSubjects } = settings;
  const data = await loadChoices(source, settings);
  const { sampling, inherited } = await samplerSettings(settings, data);
  const loaded = decisions === undefined ? undefined : await loadDecisions(decisions, { layout, decimal, endowment });
  if (loaded && sampling.model) checkPrizes(loaded.decisions, sampling.model);
  return {
    ...sampling,
    choices: data.choices,
    newSubjects,
    decisions: loaded?.decisions,
    outcome: outcomeOf(inherited, data, loaded),
  };
}

/** The verdict is that of the main fit, unless a refit did not converge. */
function refitted(main: Pick<Reduction, "checks">, refits: readonly { converged: boolean }[], given: Outcome): Outcome {
  const verdict = convergenceVerdict(refits.every(({ converged }) => converged));
  return outcomeOf(inheritedFrom(main, "The main fit"), given, { verdict });
}

/** Finds how much would have been lost had subjects made fewer choices. */
export async function reduce(choices: ChoiceSource, settings: ReduceSettings, run?: RunOptions): Promise<Reduction> {
  const { outcome, ...loaded } = await loadRefits(choices, settings);
  const { keep, repetitions, complete } = settings;
  const result = await studies.reduce({ ...loaded, keep, repetitions, complete }, run);
  return { ...refitted(result, result.refits, outcome), ...result, analysis: "reduce" };
}

/** Refits under wider and narrower priors, and finds how far the population and welfare move. */
export async function sensitivity(
  choices: ChoiceSource,
  settings: SensitivitySettings = {},
  run?: RunOptions,
): Promise<Sensitivity> {
  const { outcome, ...loaded } = await loadRefits(choices, settings);
  const { factor, withdrawAfter, discount, seed = DEFAULT_SEED } = settings;
  const result = await studies.sensitivity({ ...loaded, factor, withdrawAfter, discount }, run);
  return { ...refitted(result, result.variants, outcome), ...result, analysis: "sensitivity", seed };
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
