import { statSync } from "node:fs";
import {
  type Choices,
  type Model,
  modelOf,
  type Pair,
  type Population,
  populationOf,
  populationSettingsSchema,
  predictivePopulation,
} from "@certeq/model/internal";
import { readFit, readYaml, type StoredFit } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { ModelOptions } from "../commands/model-options.ts";

/** The parts of a model that the options name. */
function givenParts({ preset, utility, weighting, scale, link, tremble, separate, fix }: ModelOptions): Partial<Model> {
  const twice = fix?.find(([name], at) => fix.findIndex(([other]) => other === name) < at);
  if (twice) throw new InputError(`--fix gives ${twice[0]} twice.`);
  const parts = { preset, utility, weighting, scale, link, tremble, separate, fixed: fix && Object.fromEntries(fix) };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined));
}

/** The model that the options describe. Draws mean something only under their own model, so a fit's cannot be changed. */
export function modelFrom(options: ModelOptions, fit?: { readonly model: Model }): Model {
  const given = givenParts(options);
  if (!fit) return modelOf(given);
  const canonical = (value: unknown): string =>
    JSON.stringify(
      Array.isArray(value) ? value.toSorted() : value instanceof Object ? Object.entries(value).sort() : value,
    );
  for (const part of Object.keys(given) as (keyof Model)[]) {
    if (canonical(given[part]) === canonical(fit.model[part])) continue;
    const option = part === "fixed" ? "--fix" : `--${part}`;
    throw new InputError(
      `${option} differs from the fit's, which is ${JSON.stringify(fit.model[part])}. A fit brings its own model: leave ${option} out, or fit that model first.`,
    );
  }
  return fit.model;
}

export function endowPairs(pairs: readonly Pair[], { endowment }: Pick<ModelOptions, "endowment">): readonly Pair[] {
  if (endowment === undefined) return pairs;
  const own = pairs.find((pair) => pair.endowment && pair.endowment !== endowment);
  if (own || (pairs.some((pair) => pair.endowment) && !pairs.every((pair) => pair.endowment))) {
    throw new InputError("The table has endowments of its own. Leave out --endowment, or remove that column.");
  }
  return pairs.map((pair) => ({ ...pair, endowment }));
}

export function endowChoices(choices: Choices, options: Pick<ModelOptions, "endowment">): Choices {
  return { ...choices, pairs: endowPairs(choices.pairs, options) };
}

/** The fit that `--prior` names, if it names a folder. */
export async function priorFit({ prior }: ModelOptions): Promise<StoredFit | undefined> {
  return prior !== undefined && statSync(prior, { throwIfNoEntry: false })?.isDirectory() ? readFit(prior) : undefined;
}

export interface LoadedPopulation {
  readonly model: Model;
  /** A default population follows the size of the prizes, so it needs clean pairs like those to be used. */
  populationFor(pairs: readonly Pair[]): Population;
  /** Where the subjects come from, to follow "drawn from". */
  readonly source: string;
}

/** Reads `--prior` and the model options, for commands that draw subjects. */
export async function loadPopulation(options: ModelOptions): Promise<LoadedPopulation> {
  const { prior } = options;
  const fit = await priorFit(options);
  const model = modelFrom(options, fit);
  if (fit) return { model, populationFor: () => predictivePopulation(fit), source: `the posterior in ${prior}` };
  const settings = prior === undefined ? undefined : await readYaml(prior, populationSettingsSchema);
  return {
    model,
    populationFor: (pairs) => populationOf(model, pairs, settings, prior),
    source: prior === undefined ? "the model's default population" : `the population in ${prior}`,
  };
}

/** The paths among these that were given, for `claimOutput`. */
export const inputPaths = (...paths: (string | object | undefined)[]): string[] =>
  paths.filter((path) => typeof path === "string");

/** The fewest options that give this model, for a suggested command. */
export function modelArguments(model: Model): string[] {
  const preset = modelOf({ preset: model.preset });
  const fixed = Object.entries(model.fixed).map(([name, value]) => `${name}=${value}`);
  return [
    ...(model.preset === "standard" ? [] : ["--preset", model.preset]),
    ...(["utility", "weighting", "scale", "link"] as const).flatMap((part) =>
      model[part] === preset[part] ? [] : [`--${part}`, String(model[part])],
    ),
    ...(model.tremble ? ["--tremble"] : []),
    ...(model.separate.length > 0 ? ["--separate", model.separate.join()] : []),
    ...(fixed.length > 0 ? ["--fix", fixed.join()] : []),
  ];
}
