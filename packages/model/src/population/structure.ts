import * as z from "zod";

/** A column that some term names. */
export interface Covariate {
  readonly name: string;
  /** The base comes first. A number has none. */
  readonly categories?: readonly string[];
  /** For each of the regressors' rows: the number, or a position in `categories`. */
  readonly values: readonly number[];
}

/** One factor of a term: a covariate's number, or 1 in one of its categories and 0 in the others. Both are positions. */
export interface Factor {
  readonly covariate: number;
  readonly category?: number;
}

/** Covariates as a population's means depend on them. */
export interface Regressors {
  /** The parameters whose means depend on them. */
  readonly parameters: readonly string[];
  /** A number's column name, "column=category", or a product as in "a:b". Effects are per unit, or against the column's base category. */
  readonly terms: readonly string[];
  /** For each term: its mean over the rows, and the change to which its prior refers. */
  readonly centres: readonly number[];
  readonly spreads: readonly number[];
  /** For each occasion, or else each subject, each term less its centre. So `mean[r]` is the mean at the average covariates. */
  readonly rows: readonly (readonly number[])[];
  /** What each term is made of. Folders of format 1 do not record these. */
  readonly covariates?: readonly Covariate[];
  readonly factors?: readonly (readonly Factor[])[];
}

/** Every occasion that some subject had, in order of subject and then of values. Subjects may differ in theirs. */
export interface Occasions {
  /** The answers' attributes that tell occasions apart. */
  readonly columns: readonly string[];
  /** For each occasion: a position in the study's subjects, a label such as "drug=on", and the value of each column. */
  readonly subject: readonly number[];
  readonly labels: readonly string[];
  readonly values: readonly (readonly (number | string)[])[];
}

/** What a fit's population has beyond one normal. */
export interface Structure {
  /** Parameters with one value for all subjects. */
  readonly shared: readonly string[];
  /** Whether each subject is either expected-utility or rank-dependent. */
  readonly types: boolean;
  /** The number of normal components. */
  readonly components: number;
  readonly regressors?: Regressors;
  readonly occasions?: Occasions;
}

export const MAX_COMPONENTS = 5;

const names = z.array(z.string());
const numbers = z.array(z.number());

export const structureSchema: z.ZodType<Structure> = z.strictObject({
  shared: names,
  types: z.boolean(),
  components: z.int().min(1).max(MAX_COMPONENTS),
  regressors: z
    .strictObject({
      parameters: names,
      terms: names,
      centres: numbers,
      spreads: numbers,
      rows: z.array(numbers),
      covariates: z
        .array(z.strictObject({ name: z.string(), categories: names.optional(), values: numbers }))
        .optional(),
      factors: z.array(z.array(z.strictObject({ covariate: z.int(), category: z.int().optional() }))).optional(),
    })
    .optional(),
  occasions: z
    .strictObject({
      columns: names,
      subject: numbers,
      labels: names,
      values: z.array(z.array(z.union([z.number(), z.string()]))),
    })
    .optional(),
});

/** Components count from 0 here and from 1 in names; a population of one component names none. */
const within = ({ components }: Pick<Structure, "components">, component: number): string =>
  components > 1 ? `,${component + 1}` : "";

/** As in "7,drug=on". */
export const occasionId = (sid: string, label: string): string => `${sid},${label}`;

/** The names of a posterior's variables. */
export const VARIABLE = {
  mean: (structure: Structure, name: string, component = 0): string =>
    `mean[${name}${structure.shared.includes(name) ? "" : within(structure, component)}]`,
  sd: (structure: Structure, name: string, component = 0): string => `sd[${name}${within(structure, component)}]`,
  cor: (structure: Structure, first: string, second: string, component = 0): string =>
    `cor[${first},${second}${within(structure, component)}]`,
  sdWithin: (name: string): string => `sd_within[${name}]`,
  reliability: (structure: Structure, name: string, component = 0): string =>
    `reliability[${name}${within(structure, component)}]`,
  effect: (name: string, term: string): string => `effect[${name},${term}]`,
  componentShare: (component: number): string => `share[${component + 1}]`,
  expectedUtilityShare: "share[eu]",
  /** On the natural scale. A shared parameter has no subject in its name. */
  subject: (structure: Structure, name: string, sid: string): string =>
    structure.shared.includes(name) ? name : `${name}[${sid}]`,
  /** A subject's parameter on one occasion, as in "r[7,drug=on]". */
  occasion: (structure: Structure, name: string, sid: string, label: string): string =>
    VARIABLE.subject(structure, name, occasionId(sid, label)),
  /** These two are 1 or 0 in each draw, so their means are probabilities. */
  isExpectedUtility: (sid: string): string => `eu[${sid}]`,
  inComponent: (component: number, sid: string): string => `component${component + 1}[${sid}]`,
} as const;

const POPULATION_KINDS = ["mean", "sd", "cor", "effect", "share", "sd_within", "reliability"] as const;

/** Whether a variable describes the population, as against one subject. Give `kinds` to ask for only some. */
export const isPopulationVariable = (
  variable: string,
  kinds: readonly (typeof POPULATION_KINDS)[number][] = POPULATION_KINDS,
): boolean => kinds.some((kind) => variable.startsWith(`${kind}[`));
