import { describe, expect, test } from "vitest";
import {
  Derivatives,
  evaluate,
  ex,
  exprSchema,
  gradient,
  log1pOfFraction,
  Machine,
  normalCdf,
  Random,
  tabulate,
  VECTOR,
} from "../src/internal.ts";

function compiled(name, precision, formula, inputs) {
  const machine = new Machine(name, precision, () => ({
    map: (k, start, count) => k.loop(count, [[start, VECTOR]], (at) => k.store(at, 0, formula(k.load(at)))),
  }));
  const address = machine.putFloats(inputs);
  machine.run.map(address, Math.ceil(inputs.length / machine.lanes));
  return [...machine.floats(address, inputs.length)];
}

test("a loop over `anyLane` runs once if some lane is not 0, and otherwise not at all", () => {
  const machine = new Machine("any lane", "single", () => ({
    mark: (k, at) => k.loop(k.anyLane(k.load(at)), [], () => k.addAll(at, [10])),
  }));
  const address = machine.putFloats([0, 0, 0, 0, 0, 0, -1, 0]);
  for (const vector of [0, 1]) machine.run.mark(address + vector * VECTOR);
  expect([...machine.floats(address, 8)]).toEqual([0, 0, 0, 0, 10, 10, 9, 10]);
});

test("`gather` gives each lane the item at its own position", () => {
  const machine = new Machine("gather", "single", () => ({
    pick: (k, items, at) => k.storeAll(at, k.gather(items, k.load(at), 2)),
  }));
  const [items, at] = [machine.putFloats([10, 11, 20, 21, 30, 31]), machine.putFloats([2, 0, 1, 2, 0, 0, 0, 0])];
  machine.run.pick(items, at);
  expect([...machine.floats(at, 8)]).toEqual([30, 10, 20, 30, 31, 11, 21, 31]);
});

const grid = (low, high) => tabulate(2001, (k) => Math.fround(low + ((high - low) * k) / 2000));
const CASES = {
  exp: [ex.exp, Math.exp, grid(-20, 20)],
  log: [ex.log, Math.log, [...grid(0.01, 3), ...grid(-60, 60).map((x) => Math.fround(Math.exp(x)))]],
  log1p: [ex.log1p, Math.log1p, [...grid(-0.9, 5), ...grid(-1e-9, 1e-9)]],
  log1pOfFraction: [log1pOfFraction, Math.log1p, [...grid(0, 1), ...grid(0, 1e-9)]],
  exprel: [ex.exprel, (x) => (x === 0 ? 1 : Math.expm1(x) / x), [...grid(-20, 20), ...grid(-1e-6, 1e-6)]],
  normalCdf: [ex.normalCdf, normalCdf, grid(-5, 5)],
};

describe.each([
  ["single", 4e-6],
  ["double", 3e-14],
])("%s precision", (precision, tolerance) => {
  test.each(Object.keys(CASES))("%s agrees with the scalar library", (name) => {
    const [formula, reference, inputs] = CASES[name];
    const errors = compiled(name, precision, formula, inputs).map((value, k) => {
      const expected = reference(inputs[k]);
      return value === expected ? 0 : Math.abs(value / expected - 1);
    });
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  });

  test.each([
    ["minus a size", (x) => ex.neg(ex.abs(x))],
    ["minus an exponential", (x) => ex.neg(ex.exp(x))],
    ["a value with a ceiling", (x) => ex.min(x, 40)],
    ["minus a value with a floor", (x) => ex.neg(ex.max(x, -40))],
    ["a value between limits", (x) => ex.min(ex.max(x, -40), 40)],
    ["a value between limits that are too wide", (x) => ex.min(ex.max(x, -5000), 5000)],
  ])("exp of %s is right at the extremes", (name, inner) => {
    const inputs = [-Infinity, -1e30, -2000, -2, 0, 2, 2000, 1e30, Infinity, Number.NaN];
    const formula = (x) => ex.exp(inner(x));
    for (const [k, value] of compiled(name, precision, formula, inputs).entries()) {
      const expected = evaluate(formula(inputs[k]));
      if (expected > 0 && expected < Infinity) expect(Math.abs(value / expected - 1)).toBeLessThan(tolerance);
      else expect(value).toBe(expected);
    }
  });

  test("the slope of exprel is the integral of s e^(s x) from 0 to 1, near 0 and far from it", () => {
    const inputs = [...grid(-30, 3), ...grid(-1e-3, 1e-3), -1e15];
    const slopes = compiled("exprel's slope", precision, (x) => new Derivatives([x]).of(ex.exprel(x))[0], inputs);
    const bySeries = (x) => tabulate(40, (k) => k).reduceRight((rest, k) => 1 / (k + 2) + (rest * x) / (k + 1), 0);
    const integral = (x) => (Math.abs(x) < 1 ? bySeries(x) : (Math.exp(x) * (x - 1) + 1) / x ** 2);
    expect(Math.max(...slopes.map((slope, k) => Math.abs(slope / integral(inputs[k]) - 1)))).toBeLessThan(tolerance);
  });

  test("exp and log keep their limits, and pass NaN on", () => {
    expect(compiled("exp", precision, ex.exp, [-1e15, 1e15, 0, Number.NaN])).toEqual([0, Infinity, 1, Number.NaN]);
    expect(compiled("log", precision, ex.log, [0, Infinity, 1, -1])).toEqual([-Infinity, Infinity, 0, Number.NaN]);
  });
});

test.each([2, 3, 4])("a loop that overlaps %i passes makes each pass once, whatever is left over", (width) => {
  const machine = new Machine(["overlapped", width], "double", () => ({
    twice: (k, start, count, out) => {
      const total = k.cell(0);
      const pass = (at) => {
        total.add(k.load(at));
        k.store(at, 0, ex.mul(2, k.load(at)));
      };
      k.overlapped(count, [[start, VECTOR]], pass, width);
      k.store(out, 0, total.get());
    },
  }));
  for (let count = 0; count < 10; count++) {
    const [start, out] = [machine.putFloats(tabulate(24, (k) => 1 + (k >> 1))), machine.vectors(1)];
    machine.run.twice(start, count, out);
    expect(machine.readLane(start, 1, 12)).toEqual(tabulate(12, (k) => (1 + k) * (k < count ? 2 : 1)));
    expect(machine.readLane(out, 1, 1)).toEqual([(count * (count + 1)) / 2]);
  }
});

test("a machine that takes over a released memory finds it zeroed, and shares it with no other", () => {
  const [first] = [new Machine("empty", "single", () => ({}))];
  first.putFloats(new Float32Array(1e6).fill(7));
  first.release();
  const [second, third] = tabulate(2, () => new Machine("empty", "single", () => ({})));
  const address = second.vectors(5e5);
  third.putFloats(new Float32Array(100).fill(3));
  expect(second.floats(address, 2e6).every((value) => value === 0)).toBe(true);
});

test("lanes draw independent uniforms", () => {
  const count = 50_000;
  const machine = new Machine("uniforms", "single", () => ({
    fill: (k, state, start) => k.loop(count, [[start, VECTOR]], (at) => k.storeAll(at, k.uniforms(state, 1))),
  }));
  const address = machine.vectors(count);
  machine.run.fill(machine.streams(new Random(1)), address);
  const u = machine.floats(address, 4 * count).map((x) => x - 0.5);
  const moment = (lag) => u.reduce((sum, x, k) => sum + x * u[(k + lag) % u.length], 0) / u.length;
  expect(moment(0)).toBeCloseTo(1 / 12, 3);
  for (const lag of [1, 2, 3, 4, 8]) expect(Math.abs(moment(lag))).toBeLessThan(4 / 12 / Math.sqrt(u.length));
});

test("forward and reverse derivatives agree with finite differences, at the seams too", () => {
  const [x, y] = [ex.variable("x"), ex.variable("y")];
  const smooth = ex.add(ex.softplus(ex.mul(x, y)), ex.logNormalCdf(x), ex.div(ex.sqrt(y), ex.pow(y, x)));
  const withSeries = ex.add(smooth, ex.exprel(ex.mul(x, y)), ex.logrel(ex.div(x, 9)));
  for (const at of [-2, -0.3, 0, 1e-9, 0.7, 3].map((value) => ({ x: value, y: 1.3 }))) {
    const numeric = (f, name) =>
      (evaluate(f, { ...at, [name]: at[name] + 1e-6 }) - evaluate(f, { ...at, [name]: at[name] - 1e-6 })) / 2e-6;
    for (const [k, name] of ["x", "y"].entries()) {
      expect(evaluate(new Derivatives([x, y]).of(withSeries)[k], at)).toBeCloseTo(numeric(withSeries, name), 6);
      expect(evaluate(gradient(smooth, [x, y])[k], at)).toBeCloseTo(numeric(smooth, name), 6);
    }
  }
});

test("only well-formed expression trees pass the schema", () => {
  const tree = JSON.parse(JSON.stringify(ex.exprel(ex.variable("x"))));
  expect(evaluate(exprSchema.parse(tree), { x: 1 })).toBeCloseTo(Math.E - 1, 14);
  for (const bad of [
    { op: "call", args: [] },
    { op: "exp", args: [1, 2] },
    { op: "series", args: [1, 1, tree] },
    "x",
  ]) {
    expect(exprSchema.safeParse(bad).success).toBe(false);
  }
});

test("a machine that outgrows its memory keeps its data and its functions", () => {
  const machine = new Machine("double", "double", () => ({
    twice: (k, from, to) => k.store(to, 0, ex.mul(2, k.load(from))),
  }));
  const { run } = machine;
  let address = machine.putFloats([1, 3]);
  for (const vectors of [1e4, 1e5, 1e6]) {
    const last = machine.vectors(vectors) + (vectors - 1) * VECTOR;
    expect([...machine.floats(last, 2)]).toEqual([0, 0]);
    run.twice(address, last);
    address = last;
  }
  expect([...machine.floats(address, 2)]).toEqual([8, 24]);
});
