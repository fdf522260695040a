import * as z from "zod";

/** Covariates as a population's means depend on them. */
export interface Regressors {
  /** The parameters whose means depend on them. */
  readonly parameters: readonly string[];
  /** A number's column name, or "column=category". Effects are per unit, or against the column's base category. */
  readonly terms: readonly string[];
  /** For each term: its mean over subjects, and the change to which its prior refers. */
  readonly centres: readonly number[];
  readonly spreads: readonly number[];
  /** For each subject, each term less its centre. So `mean[r]` is the mean at the average covariates. */
  readonly rows: readonly (readonly number[])[];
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
}

export const MAX_COMPONENTS = 5;

const names = z.array(z.string());
const numbers = z.array(z.number());

export const structureSchema: z.ZodType<Structure> = z.strictObject({
  shared: names,
  types: z.boolean(),
  components: z.int().min(1).max(MAX_COMPONENTS),
  regressors: z
    .strictObject({ parameters: names, terms: names, centres: numbers, spreads: numbers, rows: z.array(numbers) })
    .optional(),
});

/** Components count from 0 here and from 1 in names; a population of one component names none. */
const within = ({ components }: Pick<Structure, "components">, component: number): string =>
  components > 1 ? `,${component + 1}` : "";

/** The names of a posterior's variables. */
export const VARIABLE = {
  mean: (structure: Structure, name: string, component = 0): string =>
    `mean[${name}${structure.shared.includes(name) ? "" : within(structure, component)}]`,
  sd: (structure: Structure, name: string, component = 0): string => `sd[${name}${within(structure, component)}]`,
  cor: (structure: Structure, first: string, second: string, component = 0): string =>
    `cor[${first},${second}${within(structure, component)}]`,
  effect: (name: string, term: string): string => `effect[${name},${term}]`,
  componentShare: (component: number): string => `share[${component + 1}]`,
  expectedUtilityShare: "share[eu]",
  /** On the natural scale. A shared parameter has no subject in its name. */
  subject: (structure: Structure, name: string, sid: string): string =>
    structure.shared.includes(name) ? name : `${name}[${sid}]`,
  /** These two are 1 or 0 in each draw, so their means are probabilities. */
  isExpectedUtility: (sid: string): string => `eu[${sid}]`,
  inComponent: (component: number, sid: string): string => `component${component + 1}[${sid}]`,
} as const;

const POPULATION_KINDS = ["mean", "sd", "cor", "effect", "share"] as const;

/** Whether a variable describes the population, as against one subject. Give `kinds` to ask for only some. */
export const isPopulationVariable = (
  variable: string,
  kinds: readonly (typeof POPULATION_KINDS)[number][] = POPULATION_KINDS,
): boolean => kinds.some((kind) => variable.startsWith(`${kind}[`));
