// The criterion as formulas, for the search and for finished batteries alike.

import type { Population } from "@certeq/model";
import { type Expr, ex, linear, type Matrix, type Precision, tabulate } from "@certeq/numeric/internal";
import { type Estimator, estimationPrior } from "../prior.ts";
import type { AVERAGES } from "../settings.ts";

/** Over prior draws: the mean of the square root of the loss, or of the loss itself. */
export type Average = (typeof AVERAGES)[number];

/** The penalty for singular information: a parameter on which a battery is silent has this error, in its units. */
const SILENT_SD = 1000;

export const ridgeOf = (units: readonly number[]): number[] => units.map((unit) => (SILENT_SD * unit) ** -2);

/** What is added to a battery's information before it is inverted. */
export function basePrecision(estimator: Estimator, population: Population, units: readonly number[]): number[][] {
  if (estimator === "ml") return linear.diagonal(ridgeOf(units));
  return linear.inverse(estimationPrior(population, units).covariance);
}

/** Shares of the diagonal below which a pivot is rounding noise. */
const NOISE: Record<Precision, number> = { single: 4e-6, double: 1e-14 };

/** The Cholesky factor of information plus the base precision. */
export function precisionRoot(information: Matrix<Expr>, base: Matrix<Expr>, precision: Precision): Expr[][] {
  const total = ex.linear.sum(information, base);
  const floors = total.map((row, k) => ex.max(ex.mul(NOISE[precision], row[k]), ex.mul(1e-6, base[k][k])));
  return ex.linear.cholesky(total, floors);
}

/** Splits a factor's entries into its columns. */
export const columnsOf = <Entry>(entries: readonly Entry[], size: number): Entry[][] =>
  tabulate(entries.length / size, (column) => entries.slice(column * size, (column + 1) * size));

export const sumOfSquares = (values: readonly Expr[]): Expr => ex.add(...values.map(ex.square));

/** -log det of L L'. */
export const determinantLoss = (root: Matrix<Expr>): Expr =>
  ex.mul(-2, ex.add(...root.map((row, k) => ex.log(row[k]))));

export const averaged = (loss: Expr, average: Average): Expr => (average === "root" ? ex.sqrt(loss) : loss);
