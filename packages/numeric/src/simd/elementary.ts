// WebAssembly has no transcendental instructions. These use only IEEE arithmetic, so every machine agrees.
import { type Bounds, UNBOUNDED } from "../expr/bounds.ts";
import { OPERATIONS } from "../expr/expr.ts";
import { TWICE_ARTANH } from "../expr/series.ts";
import { tabulate } from "../range.ts";
import { recentResults } from "../recent.ts";
import type { Emitter, Value } from "./emitter.ts";

/** The coefficients of the Chebyshev polynomial of this degree. */
function chebyshev(degree: number): number[] {
  let [before, own] = [[0, 1], [1]];
  for (let k = 0; k < degree; k++)
    [before, own] = [own, [0, ...own].map((coefficient, power) => 2 * coefficient - (before[power] ?? 0))];
  return own;
}

/** Lanczos's economisation: the highest term is traded for lower ones, while the errors for |x| <= radius stay under `allowed`. */
function economised(coefficients: readonly number[], radius: number, allowed: number): readonly number[] {
  const degree = coefficients.length - 1;
  const ripple = chebyshev(degree);
  const error = (coefficients[degree] * radius ** degree) / ripple[degree];
  if (degree === 0 || Math.abs(error) > allowed) return coefficients;
  const lower = tabulate(degree, (power) => coefficients[power] - (error * ripple[power]) / radius ** power);
  return economised(lower, radius, allowed - Math.abs(error));
}

const recentPolynomials = recentResults<readonly number[]>(64);

/** A power series for |x| <= radius, as the shortest polynomial that the precision cannot tell from it. It is exact at 0. */
export function series(out: Emitter, x: Value, radius: number, [first, ...rest]: readonly number[]): Value {
  const allowed = (2 ** (1 - out.format.mantissa) * Math.abs(first)) / radius;
  const coefficients = recentPolynomials([first, rest, radius, allowed], () => [
    first,
    ...(rest.length > 0 ? economised(rest, radius, allowed) : []),
  ]);
  const last = coefficients.length - 1;
  const squared = out.lanewise("mul", x, x);
  // Even and odd terms form two chains that the processor overlaps.
  const chain = (power: number): Value => {
    if (power + 2 > last) return out.constant(power > last ? 0 : coefficients[power]);
    return out.lanewise("add", out.lanewise("mul", chain(power + 2), squared), coefficients[power]);
  };
  return out.lanewise("add", chain(0), out.lanewise("mul", chain(1), x));
}

const powerOfTwoTerm = (k: number): number => (k === 0 ? 1 : (powerOfTwoTerm(k - 1) * Math.LN2) / k);
const POWER_OF_TWO = tabulate(16, powerOfTwoTerm);

/** e^x is scale 2^fraction, where the scale is a power of 2 and the fraction at most a half in size. */
function reduced(out: Emitter, x: Value, [low, high]: Bounds): { scale: Value; fraction: Value } {
  const { mantissa, bias } = out.format;
  let exponent = out.lanewise("mul", x, Math.LOG2E);
  if (low * Math.LOG2E < -bias) exponent = out.lanewise("pmax", exponent, -bias);
  if (high * Math.LOG2E > bias) exponent = out.lanewise("pmin", exponent, bias + 1);
  // Adding this rounds to a whole number and leaves its biased form in the lowest bits.
  const rounder = 1.5 * 2 ** mantissa + bias;
  const rounded = out.lanewise("add", exponent, rounder);
  return {
    scale: out.shift("shiftLeft", rounded, mantissa),
    fraction: out.lanewise("sub", exponent, out.lanewise("sub", rounded, rounder)),
  };
}

/** Exactly 0 below the smallest normal number, and infinite above the largest. */
export function exp(out: Emitter, x: Value, bounds: Bounds): Value {
  const { scale, fraction } = reduced(out, x, bounds);
  return out.lanewise("mul", series(out, fraction, 0.5, POWER_OF_TWO), scale);
}

/** e^x - 1, accurate near 0. It is NaN or infinite where e^x overflows. */
export function expm1(out: Emitter, x: Value): Value {
  const { scale, fraction } = reduced(out, x, UNBOUNDED);
  const quotient = series(out, fraction, 0.5, POWER_OF_TWO.slice(1));
  const rise = out.lanewise("mul", quotient, out.lanewise("mul", fraction, scale));
  return out.lanewise("add", rise, out.lanewise("sub", scale, 1));
}

export function log(out: Emitter, x: Value): Value {
  const { mantissa, bias } = out.format;
  // x = m 2^n with m between sqrt(1/2) and sqrt(2).
  const biased = out.shift("shiftRight", out.lanewise("intAdd", x, out.lanewise("intSub", 1, Math.SQRT1_2)), mantissa);
  const n = out.lanewise("sub", out.bitwise("or", biased, 2 ** mantissa), 2 ** mantissa + bias);
  const m = out.lanewise("intAdd", out.lanewise("intSub", x, out.shift("shiftLeft", biased, mantissa)), 1);
  const s = out.lanewise("div", out.lanewise("sub", m, 1), out.lanewise("add", m, 1));
  const logM = out.lanewise("mul", s, series(out, out.lanewise("mul", s, s), 0.03, TWICE_ARTANH));
  const ordinary = out.bitwise("and", out.lanewise("gt", x, 0), out.lanewise("lt", x, Infinity));
  // The root is NaN or infinite just where the logarithm is.
  const special = out.select(out.lanewise("eq", x, 0), -Infinity, out.lanewise("sqrt", x));
  return out.select(ordinary, out.lanewise("add", out.lanewise("mul", n, Math.LN2), logM), special);
}

/** (1 + 2x) erfcx(x) is nearly flat in t = (x - PIVOT) / (x + PIVOT), so a short Chebyshev series fits it. */
const PIVOT = 3.75;

function erfcxCoefficients(count: number): number[] {
  const angles = tabulate(count, (j) => (Math.PI * (j + 0.5)) / count);
  const heights = angles.map((angle) => {
    const x = (PIVOT * (1 + Math.cos(angle))) / (1 - Math.cos(angle));
    return (1 + 2 * x) * OPERATIONS.erfcx(x);
  });
  return tabulate(count, (k) => {
    const total = angles.reduce((sum, angle, j) => sum + heights[j] * Math.cos(k * angle), 0);
    return ((k === 0 ? 1 : 2) * total) / count;
  });
}

type Apply<T> = (op: "add" | "sub" | "mul" | "div", a: T | number, b: T | number) => T;

/** From `count` terms of that series, in any arithmetic. */
export function erfcxBy<T>(apply: Apply<T>, x: T, count: number): T {
  const coefficients = erfcxCoefficients(count);
  const t = apply("sub", 1, apply("div", 2 * PIVOT, apply("add", x, PIVOT)));
  let [next, afterNext]: (T | number)[] = [0, 0];
  for (let k = coefficients.length - 1; k >= 0; k--) {
    const carried = apply("mul", k === 0 ? t : apply("add", t, t), next);
    [next, afterNext] = [apply("add", carried, apply("sub", coefficients[k], afterNext)), next];
  }
  return apply("div", next, apply("add", 1, apply("add", x, x)));
}

export const erfcx = (out: Emitter, x: Value): Value =>
  erfcxBy<Value>((op, a, b) => out.lanewise(op, a, b), x, out.format.bytes === 4 ? 11 : 24);

/** One step of xoshiro128+ in each lane, which updates `state`. Returns a uniform strictly between 0 and 1. */
export function nextUniform(out: Emitter, state: Value[]): Value {
  const xor = (a: Value, b: Value): Value => out.bitwise("xor", a, b);
  const [s0, s1, s2, s3] = state;
  const [t2, t3] = [xor(s2, s0), xor(s3, s1)];
  const rotated = out.bitwise("or", out.shift("shiftLeft", t3, 11), out.shift("shiftRight", t3, 21));
  state.splice(0, 4, xor(s0, t3), xor(s1, t2), xor(t2, out.shift("shiftLeft", s1, 9)), rotated);
  const fromOneToTwo = out.bitwise("or", out.shift("shiftRight", out.lanewise("intAdd", s0, s3), 9), 1);
  return out.lanewise("sub", fromOneToTwo, 1 - 2 ** -24);
}
