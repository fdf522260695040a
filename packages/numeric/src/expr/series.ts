import { tabulate } from "../range.ts";
import { type Expr, operation } from "./expr.ts";

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

/** `direct` cancels near 0, in value and slope, so its power series takes over there. */
export const seriesNearZero = (x: Expr, radius: number, coefficients: readonly number[], direct: Expr): Expr =>
  operation("ifLess", [operation("abs", [x]), radius, operation("series", [x, radius, ...coefficients]), direct]);

export const slopeOfSeries = (coefficients: readonly number[]): number[] =>
  coefficients.slice(1).map((coefficient, power) => coefficient * (power + 1));

/** Of 2 artanh(s) / s, in the square of s. */
export const TWICE_ARTANH: readonly number[] = tabulate(18, (k) => 2 / (2 * k + 1));

/** Its square is lost beside 1 in any precision. Powers of anything smaller would underflow, which processors do slowly. */
const NEGLIGIBLE = 1e-9;

/** log(1 + x) for x from 0 to 1, in a third of the operations that any x would take. */
export function log1pOfFraction(x: Expr): Expr {
  const s = operation("div", [x, operation("add", [2, x])]);
  const floored = operation("max", [s, NEGLIGIBLE]);
  return operation("mul", [s, operation("series", [operation("mul", [floored, floored]), 1 / 9, ...TWICE_ARTANH])]);
}
