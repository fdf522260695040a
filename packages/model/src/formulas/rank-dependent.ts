// The rank-dependent sum. With prizes x1 < ... < xK, and Gk the chance of xk or more, a lottery is worth
//
//   V = u(x1) + sum over k >= 2 of w(Gk) (u(xk) - u(xk-1)).
//
// Two lotteries are put on one list of prizes, so that u(x1) cancels, as does every term in which their chances agree:
//
//   V_first - V_second = sum over k >= 2 of (w(Gk of first) - w(Gk of second)) (u(xk) - u(xk-1)).
//
// One lottery is valued against a second whose weights are all 0. Utilities enter as levels (see context.ts).
import { type Expr, ex } from "@certeq/numeric";

const { add, mul, sub } = ex;

/** One term of the sum, for the step from one prize up to the next. */
export interface Term<Value = Expr> {
  /** w(chance that the first lottery pays the upper prize or more). */
  readonly firstWeight: Value;
  /** The same for the second lottery. */
  readonly secondWeight: Value;
  /** The level of utility at the upper prize. */
  readonly upperLevel: Value;
  /** The same at the lower prize. */
  readonly lowerLevel: Value;
}

/** (V_first - V_second) / (u(highest) - u(lowest)). */
export function rankDependentSum(terms: readonly Term[]): Expr {
  return add(
    ...terms.map(({ firstWeight, secondWeight, upperLevel, lowerLevel }) =>
      mul(sub(firstWeight, secondWeight), sub(upperLevel, lowerLevel)),
    ),
  );
}
