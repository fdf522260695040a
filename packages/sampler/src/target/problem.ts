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

/** A normal fitted to an earlier study's posterior, on the first coordinates that are not covariates' effects. */
export interface EarlierPrior {
  readonly mean: Vector;
  readonly precision: Matrix;
  /** The power of the earlier study's likelihood: 1 takes it whole. */
  readonly weight: number;
}

/** The hierarchical model apart from the data. It determines the kernels. */
export interface Hierarchy {
  readonly model: Model;
  readonly prior: Prior;
  readonly earlier?: EarlierPrior;
  readonly shared: readonly string[];
  readonly types: boolean;
  readonly components: number;
  /** The parameters that depend on covariates, and each covariate term's spread. */
  readonly regressed: readonly string[];
  readonly spreads: Vector;
  /** For each free parameter: a typical working value, and the size of a large change in it. */
  readonly centres: Vector;
  readonly units: Vector;
}

export interface Problem {
  readonly hierarchy: Hierarchy;
  /** One table for each subject. */
  readonly tables: PackedTables;
  /** The centred covariate terms, subject after subject. */
  readonly covariates: Float64Array;
}

const numbers = z.array(z.number());

export const problemSchema: z.ZodType<Problem> = z.object({
  hierarchy: z.object({
    model: modelSchema,
    prior: priorSchema,
    earlier: z.object({ mean: numbers, precision: z.array(numbers), weight: z.number() }).optional(),
    shared: z.array(z.string()),
    types: z.boolean(),
    components: z.int().min(1),
    regressed: z.array(z.string()),
    spreads: numbers,
    centres: numbers,
    units: numbers,
  }),
  tables: packedTablesSchema,
  covariates: z.instanceof(Float64Array),
});

/** The free parameters by the part that they play. Numbers are positions in `all`. */
export interface Roles {
  readonly all: readonly Parameter[];
  readonly varying: readonly number[];
  readonly shared: readonly number[];
  /** For each parameter: its working value in the expected-utility type, if that type fixes it. */
  readonly pinned: readonly (number | undefined)[];
}

export function rolesOf({ model, shared, types }: Hierarchy): Roles {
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
