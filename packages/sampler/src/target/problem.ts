import {
  expectedUtilityValues,
  type Model,
  modelSchema,
  type PackedTables,
  type Parameter,
  type Prior,
  packedTablesSchema,
  parametersOf,
  priorSchema,
} from "@certeq/model/internal";
import { type Matrix, tabulate, type Vector } from "@certeq/numeric/internal";
import * as z from "zod";
import { type Patterns, patternsSchema } from "./patterns.ts";

/** A normal fitted to an earlier study's posterior, on the first coordinates that are not covariates' effects. */
export interface EarlierPrior {
  readonly mean: Vector;
  readonly precision: Matrix;
  /** The power of the earlier study's likelihood: 1 takes it whole. */
  readonly weight: number;
  /** This study has occasions and that one had none, so it saw only the sum of the two kinds of variance. */
  readonly ofOneOccasion?: boolean;
}

/** The hierarchical model apart from the data. It determines the kernels. */
export interface Hierarchy {
  readonly model: Model;
  readonly prior: Prior;
  readonly earlier?: EarlierPrior;
  readonly shared: readonly string[];
  readonly types: boolean;
  readonly components: number;
  /** Whether each subject's parameters vary from one occasion to the next. */
  readonly occasions: boolean;
  /** The parameters that depend on covariates, and each covariate term's spread. */
  readonly regressed: readonly string[];
  readonly spreads: Vector;
  /** For each free parameter: a typical working value, and the size of a large change in it. */
  readonly centres: Vector;
  readonly units: Vector;
}

export interface Problem {
  readonly hierarchy: Hierarchy;
  /** One table for each subject or, with occasions, for each occasion. */
  readonly tables: PackedTables;
  /** With occasions: how many each subject has. A subject's tables are neighbours. */
  readonly occasionCounts?: Int32Array;
  /**
   * The covariate terms, block after block. A subject's are centred, and are the average over their occasions.
   * An occasion's are less that average.
   */
  readonly covariates: Float64Array;
  /** Only where the marginal update can be made. */
  readonly patterns?: Patterns;
}

/**
 * A block is the parameters of one subject, or of one occasion. Subjects come first, and the last blocks are those
 * with a table. So a subject with occasions has none: their block holds their lasting preferences.
 */
export function blockCounts({ tables, occasionCounts }: Problem): BlockCounts {
  const occasions = occasionCounts ? tables.starts.length : 0;
  const subjects = (occasionCounts ?? tables.starts).length;
  return { subjects, occasions, blocks: subjects + occasions };
}

export type BlockCounts = Readonly<Record<"subjects" | "occasions" | "blocks", number>>;

const numbers = z.array(z.number());

export const problemSchema: z.ZodType<Problem> = z.object({
  hierarchy: z.object({
    model: modelSchema,
    prior: priorSchema,
    earlier: z
      .object({ mean: numbers, precision: z.array(numbers), weight: z.number(), ofOneOccasion: z.boolean().optional() })
      .optional(),
    shared: z.array(z.string()),
    types: z.boolean(),
    components: z.int().min(1),
    occasions: z.boolean(),
    regressed: z.array(z.string()),
    spreads: numbers,
    centres: numbers,
    units: numbers,
  }),
  tables: packedTablesSchema,
  occasionCounts: z.instanceof(Int32Array).optional(),
  covariates: z.instanceof(Float64Array),
  patterns: patternsSchema.optional(),
});

/** The free parameters by the part that they play. Numbers are positions in `all`. */
export interface Roles {
  readonly all: readonly Parameter[];
  readonly varying: readonly number[];
  readonly shared: readonly number[];
  /** For each parameter: its working value in the expected-utility type, if that type fixes it. */
  readonly pinned: readonly (number | undefined)[];
}

const knownRoles = new WeakMap<Hierarchy, Roles>();

export function rolesOf(hierarchy: Hierarchy): Roles {
  const roles = knownRoles.get(hierarchy) ?? findRoles(hierarchy);
  knownRoles.set(hierarchy, roles);
  return roles;
}

function findRoles({ model, shared, types }: Hierarchy): Roles {
  const all = parametersOf(model);
  const positions = tabulate(all.length, (k) => k);
  return {
    all,
    varying: positions.filter((k) => !shared.includes(all[k].name)),
    shared: positions.filter((k) => shared.includes(all[k].name)),
    pinned: expectedUtilityValues(model).map((value) => (types ? value : undefined)),
  };
}

/** A whole parameter vector from its two parts. */
export function merged<T>({ all, varying, shared }: Roles, own: readonly T[], common: readonly T[]): T[] {
  return all.map((_, k) => (varying.includes(k) ? own[varying.indexOf(k)] : common[shared.indexOf(k)]));
}
