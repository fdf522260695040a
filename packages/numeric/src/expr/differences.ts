// f(top) - f(x) without subtracting two large values, by rules like those of differentiation. It keeps a formula such as
// x^(1 - r) / (1 - r) accurate in single precision as r nears 1.
import { type Expr, isVariable, type Operation, substitute, variableNames } from "./expr.ts";
import { abs, add, div, exprel, ifLess, log, log1p, max, mul, neg, sub } from "./functions.ts";

/**
 * The difference that `variable` makes to a formula, from `low` up to `high`. Where a logarithm's argument falls to 0,
 * the difference of the logarithms is `far`, which being finite gives the limits with no NaN in their slopes.
 */
export function differenceOf(formula: Expr, variable: string, low: Expr, high: Expr, far: number): Expr {
  const logOrFar = (node: Expr): Expr => {
    if (typeof node === "number" || isVariable(node)) return node;
    const args = node.args.map(logOrFar);
    return node.op === "log"
      ? ifLess(0, args[0], log(args[0]), ifLess(args[0], 0, Number.NaN, -far))
      : { op: node.op, args };
  };
  const atLow = (node: Expr): Expr => substitute(logOrFar(node), { [variable]: low });
  const atHigh = (node: Expr): Expr => substitute(node, { [variable]: high });
  const of = (node: Expr): Expr => {
    if (typeof node === "number" || !variableNames(node).includes(variable)) return 0;
    if (isVariable(node)) return sub(high, low);
    const [a, b] = node.args;
    switch (node.op) {
      case "add":
        return add(of(a), of(b));
      case "sub":
        return sub(of(a), of(b));
      case "neg":
        return neg(of(a));
      case "mul":
        return add(mul(of(a), atHigh(b)), mul(atLow(a), of(b)));
      case "div":
        return div(sub(of(a), mul(atLow(node), of(b))), atHigh(b));
      case "exp": {
        // From the larger end, so that no factor overflows unless the difference does.
        const change = of(a);
        return mul(ifLess(change, 0, atLow(node), atHigh(node)), change, exprel(neg(abs(change))));
      }
      case "log":
        return ifLess(0, atLow(a), log1p(div(of(a), atLow(a))), neg(atLow(node)));
      default:
        return sub(atHigh(node), atLow(node));
    }
  };
  return of(formula);
}

/** The difference in argument `k` that makes this difference in the operation, if a formula gives it. */
function differenceInArgument(
  node: Operation,
  k: number,
  difference: Expr,
  atHigh: (part: Expr) => Expr,
): Expr | undefined {
  const [own, other] = [node.args[k], node.args[1 - k]];
  switch (node.op) {
    case "add":
      return difference;
    case "sub":
      return k === 0 ? difference : neg(difference);
    case "neg":
      return neg(difference);
    case "mul":
      return div(difference, other);
    case "div":
      return k === 0 ? mul(difference, other) : undefined;
    case "exp":
      return neg(log1p(max(neg(div(difference, atHigh(node))), -1)));
    case "log":
      return mul(atHigh(own), difference, exprel(neg(difference)));
    default:
      return undefined;
  }
}

/** The inverse of `differenceOf` in `low`. Undefined unless the formula can be undone step by step. */
export function solveDifference(formula: Expr, variable: string, difference: Expr, high: Expr): Expr | undefined {
  if (typeof formula === "number") return undefined;
  if (isVariable(formula)) return sub(high, difference);
  const varying = formula.args.flatMap((arg, k) => (variableNames(arg).includes(variable) ? [k] : []));
  if (varying.length !== 1) return undefined;
  const inner = differenceInArgument(formula, varying[0], difference, (part) => substitute(part, { [variable]: high }));
  return inner === undefined ? undefined : solveDifference(formula.args[varying[0]], variable, inner, high);
}
