export { gradient } from "./expr/derivatives.ts";
export { type Expr, evaluate } from "./expr/expr.ts";
export * as ex from "./expr/functions.ts";
export { Random } from "./random.ts";
export { tabulate } from "./range.ts";
export { quantiles } from "./statistics/quantiles.ts";
