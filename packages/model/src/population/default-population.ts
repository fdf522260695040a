import { isPositiveDefinite } from "@certeq/numeric/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { type Model, modelOf, parameterPosition } from "../model.ts";
import { modelFor } from "../model-for.ts";
import type { Question } from "../question.ts";
import { normalFrom, type Population } from "./population.ts";
import { type ScaledParameter, scaledParameters } from "./units.ts";

/** A population as a YAML file gives it: working scale, by name, with correlations under keys such as "r,eta". */
export interface PopulationSettings {
  readonly mean?: Readonly<Record<string, number>>;
  readonly sd?: Readonly<Record<string, number>>;
  readonly cor?: Readonly<Record<string, number>>;
}

export const populationShape = {
  mean: z
    .record(z.string(), z.number("write a number: this command takes a population, not a prior on one"))
    .optional(),
  sd: z.record(z.string(), z.number().min(0)).optional(),
  cor: z.record(z.string(), z.number().gt(-1).lt(1)).optional(),
};

export const populationSettingsSchema: z.ZodType<PopulationSettings> = z.strictObject(populationShape);

const standard: Required<PopulationSettings> = {
  mean: { r: 0.42, eta: -0.06, phi: 0.18, mu: -2.5 },
  sd: { r: 0.35, eta: 0.35, phi: 0.35, mu: 0.5 },
  cor: {},
};

const PRESET_POPULATIONS: Record<Model["preset"], Required<PopulationSettings>> = {
  standard,
  ght: standard,
  // Bland (2025).
  bland: {
    mean: { r: -0.875, eta: -0.304, phi: -0.145, lambda: 2.56 },
    sd: { r: 0.555, eta: 0.348, phi: 0.376, lambda: 0.436 },
    cor: {
      "r,eta": -0.018,
      "r,phi": -0.085,
      "r,lambda": -0.129,
      "eta,phi": -0.125,
      "eta,lambda": -0.028,
      "phi,lambda": -0.062,
    },
  },
  // Bland's slides of 2023.
  "bland-rho": {
    mean: { r: -0.68, rho: -0.408, phi: -0.251, lambda: 2.512 },
    sd: { r: 0.697, rho: 1.232, phi: 0.433, lambda: 0.439 },
    cor: {
      "r,phi": 0.004,
      "r,rho": 0.112,
      "r,lambda": -0.212,
      "rho,phi": -0.21,
      "phi,lambda": -0.015,
      "rho,lambda": 0.158,
    },
  },
  cpt: {
    mean: { r: -0.25, phi: -0.3, loss_aversion: 0.4, mu: -2.8 },
    sd: { r: 0.25, phi: 0.3, loss_aversion: 0.4, mu: 0.5 },
    cor: {},
  },
};

const USUAL_SD = 0.35;

/** Correlations by "i,j", for positions i < j. */
function correlationsByPosition(
  parameters: readonly ScaledParameter[],
  cor: Readonly<Record<string, number>>,
  what: string,
): [string, number][] {
  return Object.entries(cor).map(([key, value]) => {
    const positions = key.split(",").map((name) => parameterPosition(parameters, name.trim(), what));
    if (new Set(positions).size !== 2 || positions.length !== 2)
      throw new InputError(`${what}: "${key}" must name two parameters, as "r,eta" does.`);
    return [positions.sort((a, b) => a - b).join(), value];
  });
}

/** The model's default population for these clean questions, with any part replaced. `source` names the settings in errors. */
export function populationOf(
  model: Model,
  questions: readonly Question[],
  settings: PopulationSettings = {},
  source = "Population",
): Population {
  const given = parseInput(populationSettingsSchema, settings, source);
  const parameters = scaledParameters(modelFor(model, questions), questions);
  for (const part of ["mean", "sd"] as const) {
    for (const name of Object.keys(given[part] ?? {})) parameterPosition(parameters, name, `${source}, ${part}`);
  }
  const preset = PRESET_POPULATIONS[model.preset];
  // A name can mean something else under another formula: r is a power, or relative risk aversion.
  const own = modelOf({ preset: model.preset });
  const isTabled = ({ role, symbol }: ScaledParameter): boolean =>
    symbol in preset.mean &&
    (role !== "utility" || model.utility === own.utility) &&
    (role !== "weighting" || typeof model.weighting === "string");
  const mean = parameters.map(
    (p) => given.mean?.[p.name] ?? p.origin + p.unit * (isTabled(p) ? preset.mean[p.symbol] : p.centre),
  );
  const sd = parameters.map((p) => given.sd?.[p.name] ?? p.unit * (isTabled(p) ? preset.sd[p.symbol] : USUAL_SD));
  const tabled = Object.entries(preset.cor).filter(([key]) =>
    key.split(",").every((name) => parameters.some((p) => p.name === name && isTabled(p))),
  );
  const correlations = new Map([
    ...correlationsByPosition(parameters, Object.fromEntries(tabled), source),
    ...correlationsByPosition(parameters, given.cor ?? {}, `${source}, cor`),
  ]);
  const correlation = (i: number, j: number): number => correlations.get(`${i},${j}`) ?? 0;
  if (
    !isPositiveDefinite(
      normalFrom(
        mean,
        sd.map(() => 1),
        correlation,
      ).covariance,
    )
  ) {
    throw new InputError(
      `${source}, cor: no population can have these correlations together. Make some of them smaller.`,
    );
  }
  return { groups: [{ weight: 1, ...normalFrom(mean, sd, correlation) }] };
}
