// The choice index of a pair: (V_left - V_right) / (scale * mu). The link turns it into the chance of choosing left.
import { type Expr, ex } from "@certeq/numeric";
import { certaintyEquivalentOf, contextualDifference, plainDifference, type SideValue } from "./valuation.ts";

const { exp, mul, sub } = ex;

export const SCALES = ["contextual", "none", "ce"] as const;
export type Scale = (typeof SCALES)[number];

/** The lotteries in one rank-dependent sum: one alone, or the first less the second. */
export type Compared = readonly [first: "left" | "right", second?: "left" | "right"];

export const LEFT_ALONE: Compared = ["left"];

/** The sums that a pair's index needs. */
export const recordsOfPair = (scale: Scale): Compared[] =>
  scale === "ce" ? [LEFT_ALONE, ["right"]] : [["left", "right"]];

/** `records` are the values of `recordsOfPair`, and `logPrecision` is log(1 / mu). NaN where the likelihood is 0. */
export function choiceIndex(scale: Scale, records: readonly (readonly SideValue[])[], logPrecision: Expr): Expr {
  switch (scale) {
    case "contextual":
      return mul(contextualDifference(records[0]), exp(logPrecision));
    case "none":
      return plainDifference(records[0], logPrecision);
    case "ce": {
      const [left, right] = records.map(certaintyEquivalentOf);
      return mul(sub(left, right), exp(logPrecision));
    }
  }
}
