import { linear, type Matrix, normalQuantile, symmetricFrom, unpackSymmetric } from "@certeq/numeric/internal";
import type { Box, Held } from "./box.ts";
import type { LocalMaximum } from "./maximiser.ts";

/**
 * - `converged`: a smooth maximum, which standard errors describe.
 * - `boundary`: the likelihood is highest at a limit of a parameter's range or at a kink, or every choice is predicted.
 * - `unidentified`: the likelihood is flat in some direction.
 */
export type Status = "converged" | "boundary" | "unidentified";

export interface Convergence {
  readonly status: Status;
  /** The inverse information on the working scale, with zeros for held parameters. Only if converged. */
  readonly covariance?: Matrix;
}

/** A log-likelihood above this means that every choice is predicted, so the noise tends to 0. */
const PERFECT = -0.01;
/** In the box's units. A standard error above this makes an interval far wider than the parameter's whole range. */
const FLAT = 30;
/** A run that stops with this much gain still promised has met no smooth maximum. */
const UNSETTLED = 0.01;
const EDGE = 0.9999;
/** A likelihood that is flat this far out has levelled off on its way to a limit. */
const FAR = 0.3;
/** On the working scale: one lapse in 100,000 choices. */
const NO_TREMBLE = normalQuantile(1e-5);

/** The inverse of the free parameters' part of an information matrix, if that has no flat direction. */
export function covarianceOf(information: Matrix, { unit }: Box, held: Held = []): Matrix | undefined {
  const isFree = (k: number): boolean => held[k] === undefined;
  const freePart = (matrix: Matrix, diagonal: number): Matrix =>
    held.length === 0
      ? matrix
      : symmetricFrom(unit.length, (i, j) => (isFree(i) && isFree(j) ? matrix[i][j] : i === j ? diagonal : 0));
  const covariance = freePart(linear.inverse(freePart(information, 1)), 0);
  return covariance.every((row, k) => row[k] < (FLAT * unit[k]) ** 2) ? covariance : undefined;
}

export const predictsEveryChoice = ({ value, isDensity }: LocalMaximum): boolean => !isDensity && value > PERFECT;

/** The positions of the free parameters that have gone more than `share` of the way to the edge of the box. */
export function runawayParameters(
  { theta }: { readonly theta: readonly number[] },
  box: Box,
  held: Held,
  share: number = FAR,
): number[] {
  const isFar = (k: number): boolean => Math.abs(theta[k] - box.centre[k]) > share * (box.high[k] - box.centre[k]);
  return theta.map((_, k) => k).filter((k) => held[k] === undefined && isFar(k));
}

export const isOnEdge = (maximum: LocalMaximum, box: Box, held: Held): boolean =>
  runawayParameters(maximum, box, held, EDGE).length > 0;

/**
 * Also holds a tremble that has gone to 0. That is an ordinary result, for a subject who made no lapse, and the model
 * without a tremble then describes the other parameters.
 */
export function holdingNoTremble({ theta }: { readonly theta: readonly number[] }, { tremble }: Box, held: Held): Held {
  if (tremble === undefined || theta[tremble] > NO_TREMBLE) return held;
  return theta.map((value, k) => (k === tremble ? value : held[k]));
}

/** Whether a run ended at a maximum that standard errors describe. */
export function verdictOf(maximum: LocalMaximum, box: Box, given: Held = []): Convergence {
  const held = holdingNoTremble(maximum, box, given);
  if (predictsEveryChoice(maximum) || isOnEdge(maximum, box, held)) return { status: "boundary" };
  const covariance = covarianceOf(unpackSymmetric(box.unit.length, maximum.information), box, held);
  if (!covariance) return { status: runawayParameters(maximum, box, held).length > 0 ? "boundary" : "unidentified" };
  return maximum.remaining < UNSETTLED ? { status: "converged", covariance } : { status: "boundary" };
}
