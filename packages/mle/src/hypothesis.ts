import { chiSquareTail, linear, type Matrix, sum, type Vector } from "@certeq/numeric/internal";
import type { Restriction } from "./box.ts";

export const submatrix = (matrix: Matrix, rows: readonly number[], columns: readonly number[] = rows): number[][] =>
  rows.map((i) => columns.map((j) => matrix[i][j]));

/** On the working scale. Its degrees of freedom are the number of tested parameters. */
export function waldStatistic({ held, tested }: Restriction, theta: Vector, covariance: Matrix): number {
  const gap = tested.map((k) => theta[k] - Number(held[k]));
  const standardised = linear.solveLower(linear.cholesky(submatrix(covariance, tested)), gap);
  return linear.dot(standardised, standardised);
}

export const trace = (matrix: Matrix): number => sum(matrix.map((row, k) => row[k]));

/** Under clustering, the likelihood ratio is a sum of chi-squares whose weights are this matrix's eigenvalues. */
export const designEffects = (tested: readonly number[], ordinary: Matrix, clustered: Matrix): Matrix =>
  linear.product(linear.inverse(submatrix(ordinary, tested)), submatrix(clustered, tested));

/** The tail of such a sum, by the chi-square of the same mean and variance (Satterthwaite), between whole degrees. */
export function mixtureTail(x: number, weights: Matrix): number {
  const total = trace(weights);
  const degrees = Math.max(1, total ** 2 / trace(linear.product(weights, weights)));
  const tailAt = (whole: number): number => chiSquareTail((x * whole) / total, whole);
  return tailAt(Math.floor(degrees)) ** (1 - (degrees % 1)) * tailAt(Math.ceil(degrees)) ** (degrees % 1);
}

/** How much clustering inflates the likelihood ratio on average: the first-order correction of Rao and Scott. */
export function designEffect({ tested }: Restriction, ordinary: Matrix, clustered: Matrix): number {
  return trace(designEffects(tested, ordinary, clustered)) / tested.length;
}
