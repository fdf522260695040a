import { type Expr, isVariable, type Operation } from "./expr.ts";
import {
  add,
  div,
  exp,
  exprel,
  log,
  log1p,
  logNormalCdf,
  logrel,
  mul,
  normalCdf,
  pow,
  softplus,
  sub,
  variable,
} from "./functions.ts";

/** How tightly a piece of text holds together. One that is looser than its place allows gets parentheses. */
const BINDING = { sum: 0, negation: 1, quotient: 2, product: 3, power: 4, atom: 5 } as const;

interface Printed {
  readonly text: string;
  readonly binding: number;
}

const [X, Y] = [variable("x"), variable("y")];

/** The expressions that stand for X and Y in a pattern, if the expression has its shape. */
function match(pattern: Expr, expr: Expr): Record<string, Expr> | undefined {
  const found: Record<string, Expr> = {};
  const fits = (part: Expr, own: Expr): boolean => {
    if (typeof part === "number") return part === own;
    if (isVariable(part)) {
      found[part.name] ??= own;
      return found[part.name] === own || JSON.stringify(found[part.name]) === JSON.stringify(own);
    }
    if (typeof own === "number" || isVariable(own)) return false;
    return own.op === part.op && part.args.every((arg, k) => fits(arg, own.args[k]));
  };
  return fits(pattern, expr) ? found : undefined;
}

function operand(expr: Expr, binding: number): string {
  const own = print(expr);
  return own.binding < binding ? `(${own.text})` : own.text;
}

const call = (name: string, ...args: readonly Expr[]): Printed => ({
  text: `${name}(${args.map(printExpr).join(", ")})`,
  binding: BINDING.atom,
});

const power = (base: Expr, exponent: Expr): Printed => ({
  text: `${operand(base, BINDING.atom)}^${operand(exponent, BINDING.atom)}`,
  binding: BINDING.power,
});

/** Functions that are built from several operations, and how each reads. */
const compounds = (): [pattern: Expr, reading: (x: Expr, y: Expr) => Printed][] => [
  [pow(X, Y), power],
  [softplus(X), (x) => print(log(add(1, exp(x))))],
  [log1p(X), (x) => print(log(add(1, x)))],
  [logrel(X), (x) => print(div(log(add(1, x)), x))],
  [exprel(X), (x) => print(div(sub(exp(x), 1), x))],
  [normalCdf(X), (x) => call("Φ", x)],
  [logNormalCdf(X), (x) => ({ text: `ln(${call("Φ", x).text})`, binding: BINDING.atom })],
];

function printOperation({ op, args }: Operation): Printed {
  const [a, b, yes, no] = args;
  switch (op) {
    case "add":
    case "sub":
      return {
        text: `${operand(a, BINDING.sum)} ${op === "add" ? "+" : "−"} ${operand(b, BINDING.quotient)}`,
        binding: BINDING.sum,
      };
    case "neg":
      return { text: `−${operand(a, BINDING.quotient)}`, binding: BINDING.negation };
    case "mul": {
      const second = operand(b, BINDING.product);
      return {
        text: `${operand(a, BINDING.product)}${/^\d/.test(second) ? " × " : " "}${second}`,
        binding: BINDING.product,
      };
    }
    case "div":
      return { text: `${operand(a, BINDING.product)}/${operand(b, BINDING.power)}`, binding: BINDING.quotient };
    case "log":
      return call("ln", a);
    case "withLog":
      return print(a);
    case "series":
      return print(args.slice(2).reduceRight((sum, coefficient) => add(coefficient, mul(a, sum))));
    case "ifLess":
      return {
        text: `(${printExpr(yes)} if ${printExpr(a)} < ${printExpr(b)}, else ${printExpr(no)})`,
        binding: BINDING.atom,
      };
    default:
      return call(op, ...args);
  }
}

function print(expr: Expr): Printed {
  if (typeof expr === "number") {
    return expr < 0 ? { text: `−${-expr}`, binding: BINDING.negation } : { text: String(expr), binding: BINDING.atom };
  }
  if (isVariable(expr)) return { text: expr.name, binding: BINDING.atom };
  for (const [pattern, reading] of compounds()) {
    const found = match(pattern, expr);
    if (found) return reading(found[X.name], found[Y.name]);
  }
  return printOperation(expr);
}

/** A formula as a paper writes it, such as "exp(−eta (−ln(p))^phi)". Φ is the standard normal distribution function. */
export function printExpr(expr: Expr): string {
  return print(expr).text;
}
