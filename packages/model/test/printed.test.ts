// The text that reports print is read back as arithmetic, and held to what the kernels compute.
import { evaluate, normalCdf, printExpr, Random, tabulate } from "@certeq/numeric/internal";
import { expect, test } from "vitest";
import {
  choiceIndices,
  defineWeighting,
  ex,
  modelOf,
  parametersOf,
  preferencesAt,
  printedFormulas,
  UTILITY_NAMES,
  WEIGHTING_NAMES,
} from "../src/internal.ts";

const FUNCTIONS = {
  exp: Math.exp,
  ln: Math.log,
  sqrt: Math.sqrt,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  Φ: normalCdf,
  erfcx: ex.erfcx,
};

/** Reads a formula by the usual rules of notation. */
function read(text: string, values: Record<string, number>): number {
  const tokens = text.match(/[\d.]+(e-\d+)?|[\p{L}_]+|\S/gu);
  const take = (token) => tokens[0] === token && tokens.shift();
  const atom = () => {
    const token = tokens.shift();
    if (/^\d/.test(token)) return Number(token);
    if (token in values) return values[token];
    if (token !== "(") expect(tokens.shift()).toBe("(");
    const args = [sum()];
    if (take("if")) {
      const [low, , high, , , other] = [sum(), take("<"), sum(), take(","), take("else"), sum()];
      if (!(low < high)) args[0] = other;
    }
    while (take(",")) args.push(sum());
    expect(tokens.shift()).toBe(")");
    return token === "(" ? args[0] : FUNCTIONS[token](...args);
  };
  const power = () => {
    const base = atom();
    return take("^") ? base ** power() : base;
  };
  const product = () => {
    let value = power();
    while (tokens.length > 0 && !/^([-−+),<]|if)$/.test(tokens[0])) {
      if (take("/")) value /= power();
      else {
        take("×");
        value *= power();
      }
    }
    return value;
  };
  const sum = () => {
    let value = take("−") ? -product() : product();
    while (tokens[0] === "+" || tokens[0] === "−") value += (tokens.shift() === "+" ? 1 : -1) * product();
    return value;
  };
  const value = sum();
  expect(tokens).toEqual([]);
  return value;
}

const own = defineWeighting("blend", [{ name: "share", transform: "probit", centre: 0 }], (p, { share }) =>
  ex.add(ex.mul(share, ex.sqrt(p)), ex.mul(ex.sub(1, share), ex.pow(p, 2))),
);
const models = [
  ...UTILITY_NAMES.map((utility) => [utility, modelOf({ utility, scale: "none" })]),
  ...[...WEIGHTING_NAMES, own].map((weighting) => [weighting.name ?? weighting, modelOf({ weighting, scale: "none" })]),
];

test.each(models)("the printed formulas of %s give the computed difference in value", (name, model) => {
  const random = new Random(1, name);
  const { utility, weighting } = printedFormulas(model);
  for (let trial = 0; trial < 10; trial++) {
    const preferences = preferencesAt(
      model,
      parametersOf(model).map(({ centre }) => centre + 0.3 * random.normal()),
    );
    const [low, sure, high] = tabulate(3, (k) => 0.2 + k + random.uniform());
    const p = 0.01 + 0.98 * random.uniform();
    const u = (x) => read(utility, { ...preferences, x });
    const w = read(weighting, { ...preferences, p });
    const left = [
      [low, 1 - p],
      [high, p],
    ];
    const [index] = choiceIndices(model, [{ left, right: [[sure, 1]] }], preferences);
    expect(index * preferences.mu).toBeCloseTo(w * u(high) + (1 - w) * u(low) - u(sure), 9);
  }
});

test("formulas read as papers write them", () => {
  expect(printedFormulas(modelOf())).toMatchObject({
    utility: "x^(1 − r)/(1 − r)",
    weighting: "exp(−eta (−ln(p))^phi)",
  });
  expect(printedFormulas(modelOf({ weighting: own })).weighting).toBe("share sqrt(p) + (1 − share) p^2");
  expect(printedFormulas(modelOf({ preset: "cpt" })).reading).toContain("r is a power");
});

test("any formula, also after a trip through JSON, is printed with the value that it has", () => {
  const random = new Random(2, "formulas");
  const pick = (items) => items[Math.floor(random.uniform() * items.length)];
  const unary = [
    ex.neg,
    ex.abs,
    ex.exp,
    ex.log,
    ex.sqrt,
    ex.softplus,
    ex.log1p,
    ex.exprel,
    ex.logrel,
    ex.normalCdf,
    ex.logNormalCdf,
  ];
  const binary = [ex.add, ex.sub, ex.mul, ex.div, ex.pow, ex.min, ex.max, (a, b) => ex.ifLess(a, 0.5, a, b)];
  const formula = (depth) => {
    if (depth === 0) return pick([ex.variable("a"), ex.variable("b"), ex.variable("c"), 2, -0.5]);
    return random.uniform() < 0.3
      ? pick(unary)(formula(depth - 1))
      : pick(binary)(formula(depth - 1), formula(depth - 1));
  };
  const values = { a: 0.3, b: 1.7, c: 0.9 };
  let compared = 0;
  for (const tree of tabulate(400, () => formula(3))) {
    // A formula that is undefined here in any part has no value to compare.
    const parts = (node) => [node, ...(node.args ?? []).flatMap(parts)];
    if (!parts(tree).every((part) => Math.abs(evaluate(part, values)) < 1e6)) continue;
    const text = printExpr(JSON.parse(JSON.stringify(tree)));
    expect(read(text, values), text).toBeCloseTo(evaluate(tree, values), 7);
    compared++;
  }
  expect(compared).toBeGreaterThan(150);
});
