// The step of damped Fisher scoring, over numbers or over a kernel's expressions. Whoever iterates it damps it in
// one of two ways: by a ridge on the information (Levenberg and Marquardt), or by taking a fraction of the step.
import type { LinearAlgebra, Matrix, Vector } from "./linear-algebra.ts";

/** A log-likelihood or log-posterior near one point, as a quadratic. */
export interface LocalQuadratic<T> {
  readonly score: Vector<T>;
  readonly information: Matrix<T>;
}

export interface Ridge<T> {
  /** Added to the diagonal of the information. */
  readonly damping: T;
  /** The share of a diagonal entry below which its pivot is rounding noise. */
  readonly rounding: number;
}

export interface StepRule<T> {
  /** The length of a step, in whatever units suit the problem. */
  lengthOf(step: Vector<T>): T;
  readonly longest: number;
  /** Of the step, once that is no longer than `longest`. Default 1. */
  readonly fraction?: T;
  readonly ridge?: Ridge<T>;
}

/** Solves (information + damping) step = score. With a ridge it has a solution however singular the information is. */
export function fullScoringStep<T>(
  linear: LinearAlgebra<T>,
  { score, information }: LocalQuadratic<T>,
  ridge?: Ridge<T>,
): T[] {
  if (!ridge) return linear.solveCholesky(linear.cholesky(information), score);
  const { max, mul } = linear.arithmetic;
  const damped = linear.sum(information, linear.diagonal(score.map(() => ridge.damping)));
  const floors = damped.map((row, j) => max(mul(ridge.rounding, row[j]), ridge.damping));
  return linear.solveCholesky(linear.cholesky(damped, floors), score);
}

/** The full step, shortened as the rule says. */
export function dampedScoringStep<T>(linear: LinearAlgebra<T>, quadratic: LocalQuadratic<T>, rule: StepRule<T>): T[] {
  const { div, max, mul } = linear.arithmetic;
  const full = fullScoringStep(linear, quadratic, rule.ridge);
  const excess = max(1, mul(rule.lengthOf(full), 1 / rule.longest));
  return linear.scaled(full, div(rule.fraction ?? 1, excess));
}
