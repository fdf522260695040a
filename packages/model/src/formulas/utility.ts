// Every utility here is factor * (e^(k t(x)) - 1) / k, for a curvature k and a coordinate t of the prize.
// Working with differences of t keeps prizes in millions, and any k, within single precision.
import { type Expr, ex } from "@certeq/numeric";
import type { Arguments, FormulaParameter } from "./parameter.ts";

const { add, div, exp, exprel, ifLess, log, logrel, max, mul, neg, pow, sub } = ex;

/** Stands for the infinite distance from log 0. Being finite, it gives the limits with no NaN in their slopes. */
export const FAR = 1e15;

interface Coordinate {
  /** t(x), for x > 0 where prizes must be positive. */
  at(x: Expr, args: Arguments): Expr;
  /** t(top) - t(x), for x <= top. */
  depth(x: Expr, top: Expr, args: Arguments): Expr;
  /** The inverse of `depth`, for a prize known to be at least `bottom`. */
  prizeAt(depth: Expr, top: Expr, args: Arguments, bottom: Expr): Expr;
}

export interface Utility {
  /** u(x) as papers write it, and as reports print it. The rest computes it, up to an added constant. */
  definition(x: Expr, args: Arguments): Expr;
  /** For reports: how to read the parameters. */
  readonly reading: string;
  readonly parameters: readonly FormulaParameter[];
  /** The parameter that is measured in 1 / t, whose prior must follow the size of the prizes. */
  readonly withUnits?: string;
  readonly allowsNegativePrizes: boolean;
  readonly coordinate: Coordinate;
  curvature(args: Arguments): Expr;
  factor(args: Arguments): Expr;
}

/** (e^(k t) - 1) / k. */
export const bend = (k: Expr, t: Expr): Expr => mul(t, exprel(mul(k, t)));
/** The inverse of `bend` in t; infinite beyond its range. */
export const unbend = (k: Expr, y: Expr): Expr => mul(y, logrel(max(mul(k, y), -1)));

const money: Coordinate = {
  at: (x) => x,
  depth: (x, top) => sub(top, x),
  prizeAt: (depth, top) => sub(top, depth),
};

const logMoney: Coordinate = {
  at: (x) => ifLess(0, x, log(x), 0),
  depth: (x, top) => ifLess(x, top, ifLess(0, x, log(div(top, x)), FAR), 0),
  prizeAt: (depth, top) => mul(top, exp(neg(depth))),
};

/** The coordinate that is itself a utility of factor 1. */
function through({ coordinate: inner, curvature }: Utility): Coordinate {
  const slope = (top: Expr, args: Arguments): Expr => exp(mul(curvature(args), inner.at(top, args)));
  return {
    at: (x, args) => bend(curvature(args), inner.at(x, args)),
    depth: (x, top, args) => ex.min(mul(slope(top, args), bend(neg(curvature(args)), inner.depth(x, top, args))), FAR),
    prizeAt: (depth, top, args, bottom) =>
      inner.prizeAt(unbend(neg(curvature(args)), div(depth, slope(top, args))), top, args, bottom),
  };
}

const crra: Utility = {
  definition: (x, { r }) => div(pow(x, sub(1, r)), sub(1, r)),
  reading: "Here r is relative risk aversion: utility is linear at r = 0, and more concave as r rises.",
  parameters: [{ name: "r", meaning: "relative risk aversion", transform: "identity", centre: 0.5, linearAt: 0 }],
  allowsNegativePrizes: false,
  coordinate: logMoney,
  curvature: ({ r }) => add(1, neg(r)),
  factor: () => 1,
};

const power: Utility = {
  ...crra,
  definition: (x, { r }) => pow(x, r),
  reading:
    "Here r is a power, not a risk aversion: utility is linear at r = 1, and more concave as r falls. Relative risk aversion is 1 − r.",
  parameters: [{ name: "r", meaning: "power of utility", transform: "log", centre: Math.log(0.7), linearAt: 1 }],
  curvature: ({ r }) => r,
  factor: ({ r }) => r,
};

const cara: Utility = {
  definition: (x, { a }) => div(sub(1, exp(neg(mul(a, x)))), a),
  reading: "Here a is absolute risk aversion: utility is linear at a = 0, and more concave as a rises.",
  parameters: [{ name: "a", meaning: "absolute risk aversion", transform: "identity", centre: 0.5, linearAt: 0 }],
  withUnits: "a",
  allowsNegativePrizes: true,
  coordinate: money,
  curvature: ({ a }) => neg(a),
  factor: () => 1,
};

const expoPower: Utility = {
  ...cara,
  definition: (x, args) => cara.definition(div(sub(pow(x, sub(1, args.r)), 1), sub(1, args.r)), args),
  reading: "Here r is the relative risk aversion when a = 0, and a is the absolute risk aversion when r = 0.",
  parameters: [...crra.parameters, { ...cara.parameters[0], centre: 0 }],
  allowsNegativePrizes: false,
  coordinate: through(crra),
};

export const UTILITIES = { crra, power, cara, "expo-power": expoPower } as const;
export type UtilityName = keyof typeof UTILITIES;
