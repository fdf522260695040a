import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  densityOfSorted,
  hdiOfSorted,
  kendall,
  median,
  modeOfSorted,
  pearson,
  quantileOfSorted,
  quantiles,
  RadixSorter,
  Random,
  sortedCopy,
  standardDeviation,
} from "../src/internal.ts";

const x = [1, 2, 2, 3, 5, 8, 8, 9.5];
const y = [2, 1, 4, 4, 3, 9, 9, 7];
const evenShares = Array.from({ length: 4000 }, (_, i) => (i + 0.5) / 4000);
const withTies = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 60 });
const seeded = { seed: 1 };

describe("sample statistics", () => {
  it("match SciPy and NumPy", () => {
    expect(kendall(x, y)).toBeCloseTo(0.576923076923077, 12);
    expect(pearson(x, y)).toBeCloseTo(0.8672152796031902, 12);
    expect(standardDeviation(x)).toBeCloseTo(3.2943403848765493, 12);
    expect(quantiles(x, [0.05, 0.5, 0.95])).toEqual([1.35, 4, 8.975].map((value) => expect.closeTo(value, 12)));
  });

  it("give the same quantiles by selection as by sorting", () => {
    const property = fc.property(withTies, fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (values, shares) => {
      expect(quantiles(values, shares)).toEqual(shares.map((share) => quantileOfSorted(sortedCopy(values), share)));
    });
    fc.assert(property, seeded);
  });

  it("give the same quantiles from buckets as by sorting, whatever a large sample holds", () => {
    const odd = (value) => (random, n) => (n % 701 === 5 ? value : random.normal());
    const shapes = fc.constantFrom(
      (random) => random.normal(),
      (random) => random.integer(3),
      (random) => 5e-324 * random.integer(3),
      (random) => [-Infinity, 1, Infinity][random.integer(3)],
      (_, n) => n % 16,
      () => 7,
      ...[Number.NaN, Infinity, -Infinity].map(odd),
    );
    const shares = [0, 0.0005, 0.05, 0.5, 0.6, 0.95, 1];
    const property = fc.property(fc.integer({ min: 400, max: 5000 }), shapes, (length, shape) => {
      const random = new Random(length);
      const values = Float64Array.from({ length }, (_, n) => shape(random, n));
      expect(quantiles(values, shares)).toEqual(shares.map((share) => quantileOfSorted(sortedCopy(values), share)));
    });
    fc.assert(property, seeded);
  });

  it("never hide a NaN, and keep infinities in their place", () => {
    const spoiled = [3, Number.NaN, 1, 2];
    const sorted = sortedCopy(spoiled);
    const results = [median(spoiled), quantileOfSorted(sorted, 0), modeOfSorted(sorted), ...hdiOfSorted(sorted, 0.5)];
    for (const result of [...results, kendall(spoiled, spoiled), median([])]) expect(result).toBeNaN();
    expect(quantiles([Infinity, 1, -Infinity, Infinity], [0.1, 0.5, 0.9])).toEqual([-Infinity, Infinity, Infinity]);
  });

  it("count Kendall's pairs as the definition does", () => {
    const property = fc.property(withTies, withTies, (first, second) => {
      const a = [...first, 6, 7];
      const b = a.map((_, i) => (i === 0 ? 9 : second[i % second.length]));
      const signs = (values: number[]) => values.flatMap((u) => values.map((v) => Math.sign(u - v)));
      expect(kendall(a, b)).toBeCloseTo(pearson(signs(a), signs(b)), 10);
    });
    fc.assert(property, seeded);
  });

  it("sort any single-precision sample by radix, and say where each value stood", () => {
    const property = fc.property(fc.float32Array({ noNaN: true, maxLength: 200 }), (values) => {
      const sorter = new RadixSorter(values.length);
      expect(sorter.sort(values)).toEqual(values.toSorted());
      expect(Float32Array.from(sorter.order, (position) => values[position])).toEqual(sorter.sorted);
    });
    fc.assert(property, seeded);
  });

  it("find the shortest interval of an exponential law at its start", () => {
    const [low, high] = hdiOfSorted(
      evenShares.map((p) => -Math.log(1 - p)),
      0.9,
    );
    expect(low).toBeCloseTo(0, 3);
    expect(high).toBeCloseTo(Math.LN10, 2);
  });

  it("recover the density and mode of a Gumbel law", () => {
    const sorted = evenShares.map((p) => -Math.log(-Math.log(p)));
    const curve = densityOfSorted(sorted, -1, 4);
    for (const [i, at] of curve.x.entries())
      expect(Math.abs(curve.y[i] - Math.exp(-at - Math.exp(-at)))).toBeLessThan(0.01);
    expect(Math.abs(modeOfSorted(sorted))).toBeLessThan(0.05);
  });

  it.each([0.05, 0.4, 0.6, 0.95])(
    "take the commoner value as the mode of a 0/1 sample (share of zeros %f)",
    (zeros) => {
      expect(modeOfSorted(evenShares.map((p) => Number(p > zeros)))).toBe(Number(zeros < 0.5));
    },
  );
});
