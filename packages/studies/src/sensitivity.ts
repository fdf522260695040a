import {
  type Checks,
  type Choices,
  exactly,
  isPopulationVariable,
  type Model,
  type Prior,
  type SdPrior,
} from "@certeq/model/internal";
import { type Fit, type FitSettings, fit } from "@certeq/sampler";

import { InputError, parseSettings, type RunOptions, remembered, runTogether } from "@certeq/task/internal";

import {
  type Aggregate,
  byPosterior,
  type WelfareResult,
  type WelfareSettings,
  welfare,
} from "@certeq/welfare/internal";
import * as z from "zod";
import { plainSettings } from "./plain-settings.ts";

export interface SensitivitySettings
  extends FitSettings,
    Partial<Pick<WelfareSettings, "decisions" | "withdrawAfter" | "discount" | "newSubjects">> {
  readonly choices: Choices;
  /** How many times wider and narrower the priors are made. Default 2. */
  readonly factor?: number;
}

export const sensitivitySettingsSchema = z.object({ factor: z.number().gt(1).max(100).default(2) });

/** A row of `sensitivity.csv`. */
export interface Shift {
  readonly quantity: string;
  readonly prior: string;
  readonly mean: number;
  readonly q5: number;
  readonly q95: number;
  /** From the mean under the given prior, in that posterior's standard deviations. */
  readonly shift: number;
}

export interface Variant {
  readonly name: string;
  readonly prior: Prior;
  readonly converged: boolean;
  /** The largest change in any subject's efficiency, and how many subjects' withdrawal is reversed. */
  readonly efficiencyChange?: number;
  readonly reversals?: number;
}

export interface Sensitivity {
  readonly model: Model;
  readonly factor: number;
  /** The verdict on the fit under the given prior. */
  readonly checks: Checks;
  /** The given prior comes first. */
  readonly variants: readonly Variant[];
  readonly population: readonly Shift[];
  readonly welfare: readonly Shift[];
}

function mapValues<Value>(
  table: Readonly<Record<string, Value>>,
  change: (value: Value) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
}

function widerMeans(prior: Prior, factor: number): Prior {
  const widen = (laws: Prior["mean"]): Prior["mean"] =>
    mapValues(laws, ({ normal: [mean, sd] }) => ({ normal: [mean, factor * sd] as const }));
  return { ...prior, mean: widen(prior.mean), effect: widen(prior.effect) };
}

function widerSd(law: SdPrior, factor: number): SdPrior {
  if ("half-normal" in law) return { "half-normal": factor * law["half-normal"] };
  if ("half-cauchy" in law) return { "half-cauchy": factor * law["half-cauchy"] };
  if ("log-normal" in law) return { "log-normal": [law["log-normal"][0], factor * law["log-normal"][1]] };
  return { "inverse-gamma": [law["inverse-gamma"][0], factor ** 2 * law["inverse-gamma"][1]] };
}

const LEAST_DIRICHLET = 0.5;

function widerSpreads({ sd, cor, share, ...rest }: Prior, factor: number): Prior {
  return {
    ...rest,
    sd: mapValues(sd, (law) => widerSd(law, factor)),
    cor: cor === "independent" ? cor : { lkj: cor.lkj / factor },
    share: { dirichlet: Math.max(LEAST_DIRICHLET, share.dirichlet / factor) },
  };
}

type Quantity = Pick<Fit["summary"][number], "variable" | "mean" | "sd" | "q5" | "q95">;

interface Outcome extends Pick<Fit, "model" | "prior" | "checks"> {
  readonly population: readonly Quantity[];
  readonly judged?: WelfareResult;
}

function welfareQuantities({ judged }: Outcome): Quantity[] {
  const named: [string, Aggregate | undefined][] = [
    ["total surplus", judged?.surplus],
    ["mean efficiency", judged?.efficiency],
    ["gain if zeroed", judged?.withdrawal?.ifZeroed],
    ["gain if uninsured", judged?.withdrawal?.ifUninsured],
  ];
  return named.flatMap(([variable, own]) =>
    own ? [{ variable, mean: own.mean, sd: own.sd, q5: own.low, q95: own.high }] : [],
  );
}

function subjectChanges(given: WelfareResult, other: WelfareResult): Pick<Variant, "efficiencyChange" | "reversals"> {
  const changes = given.subjects.map(({ efficiency }, s) =>
    Math.abs((other.subjects[s].efficiency?.mean ?? 0) - (efficiency?.mean ?? 0)),
  );
  return {
    efficiencyChange: changes.reduce((a, b) => Math.max(a, b)),
    reversals:
      given.withdrawal && given.subjects.filter(({ withdrawn }, s) => withdrawn !== other.subjects[s].withdrawn).length,
  };
}

/** Refits under wider and narrower priors, and says how far the population and welfare move. */
export async function sensitivity(settings: SensitivitySettings, options: RunOptions = {}): Promise<Sensitivity> {
  const { choices, decisions, seed, withdrawAfter, discount, newSubjects } = settings;
  const { factor } = parseSettings(sensitivitySettingsSchema, settings);
  if (!decisions && (withdrawAfter ?? discount) !== undefined) {
    throw new InputError("`withdrawAfter` and `discount` need a table of decisions. Give it as `decisions`.");
  }
  const refit = async (changes: Pick<FitSettings, "model" | "free" | "prior">, own: RunOptions): Promise<Outcome> => {
    const fitted = await fit(choices, { ...settings, ...changes }, own);
    const { model, prior, checks, summary } = fitted;
    const judge = byPosterior(fitted, { seed });
    const judged = decisions && (await welfare({ decisions, judge, withdrawAfter, discount, newSubjects }, own));
    const population = summary.filter(({ variable }) => isPopulationVariable(variable));
    return { model, prior, checks, population, judged };
  };
  const outcomeUnder: typeof refit = (changes, own) =>
    remembered("studies.sensitivity", { settings: plainSettings(settings), changes }, own, (kept) =>
      refit(changes, kept),
    );
  const given = await outcomeUnder({}, options);
  const priors = {
    "narrower means": widerMeans(given.prior, 1 / factor),
    "wider means": widerMeans(given.prior, factor),
    "narrower spreads": widerSpreads(given.prior, 1 / factor),
    "wider spreads": widerSpreads(given.prior, factor),
  };
  const jobs = Object.values(priors).map(
    (prior) => (own: RunOptions) => outcomeUnder({ ...exactly(given.model), prior }, own),
  );
  const outcomes = [given, ...(await runTogether(jobs, options, "Refitting under other priors"))];
  const names = ["as given", ...Object.keys(priors)];
  const shifts = (quantitiesOf: (outcome: Outcome) => readonly Quantity[]): Shift[] =>
    quantitiesOf(given).flatMap((base, at) =>
      outcomes.map((outcome, v) => {
        const { mean, q5, q95 } = quantitiesOf(outcome)[at];
        return {
          quantity: base.variable,
          prior: names[v],
          mean,
          q5,
          q95,
          shift: mean === base.mean ? 0 : (mean - base.mean) / base.sd,
        };
      }),
    );
  const variants = outcomes.map(({ prior, checks: { converged }, judged }, v) => ({
    name: names[v],
    prior,
    converged,
    ...(given.judged && judged && subjectChanges(given.judged, judged)),
  }));
  return {
    model: given.model,
    factor,
    checks: given.checks,
    variants,
    population: shifts(({ population }) => population),
    welfare: shifts(welfareQuantities),
  };
}
