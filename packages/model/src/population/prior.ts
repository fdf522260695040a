import { parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { type NormalPrior, normalPriorSchema, type SdPrior, sdPriorSchema } from "../formulas/prior-laws.ts";
import { type Model, parameterPosition } from "../model.ts";
import type { Question } from "../question.ts";
import { type ScaledParameter, scaledParameters } from "./units.ts";

/** The prior on a population, on the working scale, by parameter name. */
export interface Prior {
  readonly mean: Readonly<Record<string, NormalPrior>>;
  readonly sd: Readonly<Record<string, SdPrior>>;
  readonly cor: "independent" | { readonly lkj: number };
  /** For each covariate's effect: per standard deviation of a number, or of one category against another. */
  readonly effect: Readonly<Record<string, NormalPrior>>;
  /** For the shares of types and of components. */
  readonly share: { readonly dirichlet: number };
}

const positive = z.number().positive();
const normals = z.record(z.string(), normalPriorSchema);
const priorObject = z.strictObject({
  mean: normals,
  sd: z.record(z.string(), sdPriorSchema),
  cor: z.union([z.literal("independent"), z.strictObject({ lkj: positive })], "write independent or { lkj: SHAPE }"),
  effect: normals,
  share: z.strictObject({ dirichlet: z.number().min(0.5) }),
});

export const priorSchema: z.ZodType<Prior> = priorObject;
/** What a YAML file for `fit` may hold: any part of a prior. */
export const priorOverridesSchema: z.ZodType<Partial<Prior>> = priorObject.partial();

interface Family {
  mean(parameter: ScaledParameter): NormalPrior;
  sd(parameter: ScaledParameter): SdPrior;
  readonly cor: Prior["cor"];
}

const weak: Family = {
  mean: ({ origin, unit, centre, breadth }) => ({ normal: [origin + unit * centre, unit * breadth] }),
  sd: ({ unit, breadth }) => ({ "half-normal": 0.5 * unit * breadth }),
  cor: { lkj: 2 },
};

const ght: Family = {
  mean: ({ origin, unit }) => ({ normal: [origin, 10 * unit] }),
  sd: ({ unit }) => ({ "inverse-gamma": [0.001, 0.001 * unit ** 2] }),
  cor: "independent",
};

const bland: Family = {
  mean: ({ origin, unit, role, transform }) => ({
    normal: [role === "utility" && transform === "log" ? Math.log(0.5) : origin, 10 * unit],
  }),
  sd: ({ unit }) => ({ "half-cauchy": unit }),
  cor: { lkj: 4 },
};

/** Few batteries with losses tell curvature from weighting, so this prior says more of both than `weak` does. */
const cpt: Family = {
  ...weak,
  mean: (parameter) => {
    const [mean, sd] = weak.mean(parameter).normal;
    return { normal: [mean, parameter.role === "utility" || parameter.role === "weighting" ? sd / 2 : sd] };
  },
};

const FAMILIES: Record<Model["preset"], Family> = { standard: weak, cpt, ght, bland, "bland-rho": bland };

/** The preset's prior for these clean questions, with any overrides. `source` names the overrides in errors. */
export function priorOf(
  model: Model,
  questions: readonly Question[],
  overrides: Partial<Prior> = {},
  source = "Prior",
): Prior {
  const given = parseInput(priorOverridesSchema, overrides, source);
  const parameters = scaledParameters(model, questions);
  const family = FAMILIES[model.preset];
  const table = <Value>(
    part: string,
    own: Readonly<Record<string, Value>> | undefined,
    fallback: (parameter: ScaledParameter) => Value,
  ): Record<string, Value> => {
    for (const name of Object.keys(own ?? {})) parameterPosition(parameters, name, `${source}, ${part}`);
    return Object.fromEntries(
      parameters.map((parameter) => [parameter.name, own?.[parameter.name] ?? fallback(parameter)]),
    );
  };
  // No published prior covers xi or the tremble, and a vague one puts half its mass on subjects who answer at random.
  const familyOf = ({ role, name }: ScaledParameter): Family => (role === "tremble" || name === "xi" ? weak : family);
  return {
    mean: table("mean", given.mean, (parameter) => parameter.prior?.mean ?? familyOf(parameter).mean(parameter)),
    sd: table("sd", given.sd, (parameter) => parameter.prior?.sd ?? familyOf(parameter).sd(parameter)),
    cor: given.cor ?? family.cor,
    effect: table("effect", given.effect, ({ unit, breadth }): NormalPrior => ({ normal: [0, 0.5 * unit * breadth] })),
    share: given.share ?? { dirichlet: 2 },
  };
}
