import { type Expr, isVariable } from "./expr.ts";

export type Bounds = readonly [low: number, high: number];

export const UNBOUNDED: Bounds = [-Infinity, Infinity];

/** What the outermost operations show of a value, unless it is NaN. */
export function boundsOf(expr: Expr): Bounds {
  if (typeof expr === "number" || isVariable(expr)) return UNBOUNDED;
  const [first, second] = expr.args;
  switch (expr.op) {
    case "abs":
    case "exp":
      return [0, Infinity];
    case "neg": {
      const [low, high] = boundsOf(first);
      return [-high, -low];
    }
    case "min":
    case "max": {
      if (typeof second !== "number") return UNBOUNDED;
      const [low, high] = boundsOf(first);
      return [Math[expr.op](low, second), Math[expr.op](high, second)];
    }
    default:
      return UNBOUNDED;
  }
}
