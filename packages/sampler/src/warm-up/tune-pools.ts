// The size and the axes of the marginal update's pools. Every constant in this file was set by trial.
import {
  clamped,
  leadingEigenvectors,
  linear,
  type Matrix,
  mean,
  sum,
  symmetricFrom,
  unpackSymmetric,
} from "@certeq/numeric/internal";
import { memoryLayoutOf } from "../chains/memory.ts";
import type { Problem } from "../target/problem.ts";
import type { Update } from "./observe.ts";

export const FIRST_POOL_SIZE = 32;
/** The typical size of the guide's error, in the log, at which larger pools stop paying. */
const TARGET_ERROR = 0.8;
/** A larger error is a sure rejection or acceptance, and says no more. */
const LARGEST_ERROR = 3;
const [MOST_SHRINKING, MOST_GROWTH] = [0.5, 3];
const [SMALLEST_POOL, LARGEST_POOL] = [12, 1024];

export function poolSizeAfter(poolSize: number, updates: readonly Update[]): number {
  const errors = updates.map(({ logRatio }) =>
    Number.isNaN(logRatio) ? LARGEST_ERROR : Math.min(Math.abs(logRatio), LARGEST_ERROR),
  );
  const factor = clamped((mean(errors) / TARGET_ERROR) ** 2, [MOST_SHRINKING, MOST_GROWTH]);
  return clamped(Math.round(factor * poolSize), [SMALLEST_POOL, LARGEST_POOL]);
}

/** The target error gives an acceptance rate near 0.7. Far below that, the chains have gone where warm-up did not. */
const LEAST_ACCEPTANCE = 0.55;
const GROWTH_IF_REFUSED = 1.5;

export const poolSizeForAcceptance = (poolSize: number, acceptance: number): number =>
  acceptance < LEAST_ACCEPTANCE ? Math.min(LARGEST_POOL, Math.round(GROWTH_IF_REFUSED * poolSize)) : poolSize;

/** Added to the diagonal, in falling amounts, so that the axes are distinct even where answers inform nothing. */
const LEAST_INFORMATION = 1e-3;

/** The principal axes of the subjects' Fisher information, each subject counting alike. */
export function axesOf({ hierarchy }: Problem, surrogates: Float32Array): Matrix {
  const { roles, surrogateSize } = memoryLayoutOf(hierarchy);
  const { all, varying } = roles;
  const units = varying.map((k) => hierarchy.units[k]);
  let total: Matrix = linear.diagonal(units.map((_, i) => LEAST_INFORMATION / (1 + i)));
  for (let at = 0; at < surrogates.length; at += surrogateSize) {
    const curvature = unpackSymmetric(all.length, [...surrogates.subarray(at + all.length, at + surrogateSize)]);
    const own = symmetricFrom(units.length, (i, j) => curvature[varying[i]][varying[j]] * units[i] * units[j]);
    const trace = sum(own.map((row, i) => row[i]));
    if (trace > 0)
      total = linear.sum(
        total,
        own.map((row) => linear.scaled(row, 1 / trace)),
      );
  }
  return leadingEigenvectors(total, units.length).map(({ vector }) => vector.map((entry, i) => entry / units[i]));
}
