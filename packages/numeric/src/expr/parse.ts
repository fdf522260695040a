// From a formula's text to its tree. The text is only ever read by this grammar, and never run:
//   sum     = product { ("+" | "-") product }
//   product = signed { ("*" | "/") signed }
//   signed  = ("+" | "-") signed | power
//   power   = atom [ "^" signed ]
//   atom    = number | name | name "(" sum { "," sum } ")" | "(" sum ")"
import { type Expr, isVariable } from "./expr.ts";
import { abs, add, div, exp, log, max, min, mul, neg, normalCdf, pow, sqrt, sub, variable } from "./functions.ts";

const FUNCTIONS = new Map<string, (...args: Expr[]) => Expr>(
  Object.entries({ exp, log, ln: log, sqrt, abs, min, max, normalCdf }),
);

const MOST_CHARACTERS = 1000;
/** Trees travel as JSON, where a part that is used twice is written twice. */
const MOST_NODES = 5000;
/** Whole powers up to this are products, and so allow a base of 0 or less. */
const MOST_FACTORS = 4;

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]\w*|\*\*|\S/giu;
const OTHER_SPELLINGS = new Map(Object.entries({ "**": "^", "−": "-", "–": "-", "×": "*", "·": "*" }));

function raised(base: Expr, exponent: Expr): Expr {
  const isSmall = typeof exponent === "number" && Number.isInteger(exponent) && Math.abs(exponent) <= MOST_FACTORS;
  if (!isSmall) return pow(base, exponent);
  const product = mul(...Array<Expr>(Math.abs(exponent)).fill(base));
  return exponent < 0 ? div(1, product) : product;
}

function checkTree(expr: Expr): void {
  let nodes = 0;
  const visit = (node: Expr): void => {
    if (++nodes > MOST_NODES) throw new SyntaxError(`it is too large: the limit is ${MOST_NODES} operations`);
    if (typeof node === "number" && !Number.isFinite(node))
      throw new SyntaxError("a part of it is not a finite number");
    if (typeof node !== "number" && !isVariable(node)) node.args.forEach(visit);
  };
  visit(expr);
}

/** Reads a formula in these variables. Throws a `SyntaxError` that says where the fault is. */
export function parseExpr(text: string, variables: readonly string[]): Expr {
  if (text.length > MOST_CHARACTERS)
    throw new SyntaxError(`it is too long: the limit is ${MOST_CHARACTERS} characters`);
  const tokens = [...text.matchAll(TOKEN)];
  let at = 0;
  const peek = (): string => OTHER_SPELLINGS.get(tokens[at]?.[0]) ?? tokens[at]?.[0] ?? "";
  const accept = (token: string): boolean => peek() === token && ++at > 0;
  const fault = (wanted: string): SyntaxError => {
    const place =
      at < tokens.length ? `at character ${tokens[at].index + 1}, not ${JSON.stringify(peek())}` : "at its end";
    return new SyntaxError(`expected ${wanted} ${place}`);
  };
  const close = (): void => {
    if (!accept(")")) throw fault('an operator such as *, or ")",');
  };

  function call(apply: (...args: Expr[]) => Expr, name: string): Expr {
    if (!accept("(")) throw fault(`"(" after ${name}`);
    const args = [sum()];
    while (args.length < apply.length) {
      if (!accept(",")) throw fault(`a comma and the next argument of ${name}`);
      args.push(sum());
    }
    close();
    return apply(...args);
  }

  function atom(): Expr {
    if (peek() === "(") return call((inner) => inner, "");
    const token = peek();
    const apply = FUNCTIONS.get(token);
    if (!(apply || variables.includes(token) || /^\.?\d/.test(token))) {
      throw fault(`a number, one of ${variables.join(", ")}, or a function (${[...FUNCTIONS.keys()].join(", ")})`);
    }
    at++;
    if (variables.includes(token)) return variable(token);
    return apply ? call(apply, token) : Number(token);
  }

  function signed(): Expr {
    if (accept("-")) return neg(signed());
    if (accept("+")) return signed();
    const base = atom();
    return accept("^") ? raised(base, signed()) : base;
  }

  function chain(operand: () => Expr, operators: Record<string, (a: Expr, b: Expr) => Expr>): Expr {
    let result = operand();
    while (Object.hasOwn(operators, peek())) {
      const apply = operators[peek()];
      at++;
      result = apply(result, operand());
    }
    return result;
  }

  const sum = (): Expr => chain(() => chain(signed, { "*": mul, "/": div }), { "+": add, "-": sub });

  const expr = sum();
  if (at < tokens.length) throw fault("an operator such as *");
  checkTree(expr);
  return expr;
}
