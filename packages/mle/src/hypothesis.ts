import { linear, type Matrix, sum, type Vector } from "@certeq/numeric/internal";
import type { Restriction } from "./box.ts";

export const submatrix = (matrix: Matrix, rows: readonly number[], columns: readonly number[] = rows): number[][] =>
  rows.map((i) => columns.map((j) => matrix[i][j]));

/** On the working scale. Its degrees of freedom are the number of tested parameters. */
export function waldStatistic({ held, tested }: Restriction, theta: Vector, covariance: Matrix): number {
  const gap = tested.map((k) => theta[k] - Number(held[k]));
  const standardised = linear.solveLower(linear.cholesky(submatrix(covariance, tested)), gap);
  return linear.dot(standardised, standardised);
}

/** How much clustering inflates the likelihood ratio on average: the first-order correction of Rao and Scott. */
export function designEffect({ tested }: Restriction, ordinary: Matrix, clustered: Matrix): number {
  const ratio = linear.product(linear.inverse(submatrix(ordinary, tested)), submatrix(clustered, tested));
  return sum(ratio.map((row, k) => row[k])) / tested.length;
}
