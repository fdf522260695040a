import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { differenceOf, evaluate, parseExpr, solveDifference } from "../src/internal.ts";

const at = (text: string, values = { x: 3, r: 0.5 }) => evaluate(parseExpr(text, ["x", "r"]), values);

describe("a formula's text", () => {
  it.each([
    ["-x^2", -9],
    ["2^x^2", 512],
    ["x^-1", 1 / 3],
    ["12 / x / 2", 2],
    ["1 - x - 1", -3],
    ["(-x)^3", -27],
    ["x ** 2 × 1e-1 − .5", 0.4],
    ["max(x, 4) + min(abs(-r), sqrt(4)) + ln(exp(1))", 5.5],
    ["normalCdf(0)", 0.5],
  ])("reads %s as mathematics does", (text, value) => expect(at(text)).toBeCloseTo(value, 10));

  it.each([
    ["2 x", /operator such as \* at character 3/],
    ["x^(1-r", /at its end/],
    ["x^0,5", /character 4/],
    ["y", /one of x, r/],
    ["process.exit(1)", /not "process"/],
    ["constructor", /not "constructor"/],
    ["max(x)", /next argument of max/],
    ["x + 1/0", /not a finite number/],
    ["", /at its end/],
    [`${"(".repeat(12)}x${")^4".repeat(12)}`, /too large/],
    ["x+".repeat(600), /too long/],
  ])("refuses %s", (text, message) => expect(() => at(text)).toThrow(message));

  it("agrees with arithmetic on random formulas", () => {
    const APPLY = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };
    const { term } = fc.letrec((tie) => ({
      term: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(["x", 3], ["r", 0.5], ["2.5", 2.5]),
        fc
          .tuple(tie("term"), fc.constantFrom("+", "-", "*"), tie("term"))
          .map(([a, op, b]) => [`(${a[0]} ${op} ${b[0]})`, APPLY[op](a[1], b[1])]),
      ),
    }));
    fc.assert(
      fc.property(term, ([text, value]) => {
        expect(at(text)).toBeCloseTo(value, 6);
      }),
      { seed: 1 },
    );
  });

  it("either reads any text or says where it is wrong", () => {
    const text = fc
      .array(fc.constantFrom(..."x r 2 . e ( ) , + - * / ^ log min $".split(" ")))
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(text, (own) => {
        try {
          expect(typeof at(own)).toBe("number");
        } catch (error) {
          expect(error).toBeInstanceOf(SyntaxError);
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe("a difference", () => {
  const tree = (text: string) => parseExpr(text, ["x", "r"]);
  const UNDOABLE = ["x^(1-r)/(1-r)", "-exp(-r*x)", "2 - log(1 + r*x)", "(1 - exp(-r*x^0.3))/r"];

  it.each([...UNDOABLE, "x - r*x^2", "x/(x + r)", "sqrt(x) + min(x, 4)"])("of %s is that of its two values", (text) => {
    const size = fc.integer({ min: 1, max: 900 }).map((n) => n / 100);
    fc.assert(
      fc.property(size, size, (low, width) => {
        const high = low + width;
        const difference = evaluate(differenceOf(tree(text), "x", low, high, 1e15), { r: 0.4 });
        expect(difference).toBeCloseTo(at(text, { x: high, r: 0.4 }) - at(text, { x: low, r: 0.4 }), 11);
        const solved = solveDifference(tree(text), "x", difference, high);
        if (UNDOABLE.includes(text)) expect(evaluate(solved, { r: 0.4 })).toBeCloseTo(low, 9);
        else expect(solved).toBeUndefined();
      }),
      { seed: 1 },
    );
  });

  it("keeps its digits where the two values nearly cancel", () => {
    expect(evaluate(differenceOf(tree(UNDOABLE[0]), "x", 2, 6, 1e15), { r: 1 - 1e-13 })).toBeCloseTo(Math.log(3), 11);
  });
});
