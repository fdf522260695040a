// What travels to and from the task that finds the surpluses of a batch of subjects.
import { type Model, modelSchema, type Pair, pairSchema } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import * as z from "zod";
import type { Summary } from "./interval.ts";

/** One subject's decisions, in order of period. */
export interface SubjectInput {
  /** The subject's preferences, or those of each occasion: one column of natural values for each parameter. */
  readonly preferences: readonly (readonly (Float32Array | Float64Array)[])[];
  /** Positions in the batch's lotteries. */
  readonly chosen: Int32Array;
  readonly rejected: Int32Array;
  readonly bought: Uint8Array;
  readonly periods: Float64Array;
  readonly weights: Float64Array;
  /** Two numbers a decision, between which the share of its surplus is wanted. */
  readonly bounds?: Float64Array;
}

export interface Batch {
  readonly model: Model;
  readonly draws: number;
  readonly level: number;
  /** Each is the left of its pair. */
  readonly lotteries: readonly Pair[];
  /** For each lottery: which of a subject's `preferences` value it. */
  readonly valuedBy: readonly number[];
  /** The periods after which withdrawal is tried, rising. */
  readonly cuts: readonly number[];
  /** The one among them for which each subject's gain is wanted. */
  readonly withdrawAfter?: number;
  readonly subjects: readonly SubjectInput[];
}

/** What is found for each decision, in this order. */
export const STATISTICS = [
  "mean",
  "low",
  "high",
  "noHarm",
  "cumulative",
  "cumulativeLow",
  "cumulativeHigh",
  "inside",
] as const;

export interface SubjectOutput {
  readonly statistics: Float64Array;
  readonly efficiency?: Summary;
  /** Present if the subject is withdrawn after `withdrawAfter`. */
  readonly gains?: readonly [zeroed: Summary, uninsured: Summary];
}

/** Sums over subjects, draw by draw. */
export interface Totals {
  readonly surplus: Float64Array;
  /** Over the subjects for whom something was at stake, and their number. */
  readonly efficiency: Float64Array;
  readonly efficient: Float64Array;
  /** For each cut. */
  readonly withdrawn: Float64Array;
  readonly zeroed: readonly Float64Array[];
  readonly uninsured: readonly Float64Array[];
}

export function emptyTotals(draws: number, cuts: number): Totals {
  const zeros = (): Float64Array => new Float64Array(draws);
  const [zeroed, uninsured] = [tabulate(cuts, zeros), tabulate(cuts, zeros)];
  return {
    surplus: zeros(),
    efficiency: zeros(),
    efficient: zeros(),
    withdrawn: new Float64Array(cuts),
    zeroed,
    uninsured,
  };
}

const floats = z.instanceof(Float64Array);
export const batchSchema: z.ZodType<Batch> = z.object({
  model: modelSchema,
  draws: z.int().min(1),
  level: z.number().gt(0).lt(1),
  lotteries: z.array(pairSchema),
  valuedBy: z.array(z.int().min(0)),
  cuts: z.array(z.number()),
  withdrawAfter: z.number().optional(),
  subjects: z.array(
    z.object({
      preferences: z.array(z.array(z.union([z.instanceof(Float32Array), floats]))),
      chosen: z.instanceof(Int32Array),
      rejected: z.instanceof(Int32Array),
      bought: z.instanceof(Uint8Array),
      periods: floats,
      weights: floats,
      bounds: floats.optional(),
    }),
  ),
});

export interface BatchOutput {
  readonly subjects: readonly SubjectOutput[];
  readonly totals: Totals;
}
