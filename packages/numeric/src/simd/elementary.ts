// WebAssembly has no transcendental instructions. These use only IEEE arithmetic, so every machine agrees.
import { OPERATIONS } from "../expr/expr.ts";
import { tabulate } from "../range.ts";
import type { Emitter, Value } from "./emitter.ts";

/** A power series for |x| <= radius, without the terms that the precision cannot show. */
export function series(out: Emitter, x: Value, radius: number, coefficients: readonly number[]): Value {
  const negligible = 2 ** (1 - out.format.mantissa) * Math.abs(coefficients[0]);
  const last = coefficients.findLastIndex(
    (coefficient, power) => Math.abs(coefficient) * radius ** power >= negligible,
  );
  const squared = out.float("mul", x, x);
  // Even and odd terms form two chains that the processor overlaps.
  const chain = (power: number): Value => {
    if (power + 2 > last) return out.constant(power > last ? 0 : coefficients[power]);
    return out.float("add", out.float("mul", chain(power + 2), squared), coefficients[power]);
  };
  return out.float("add", chain(0), out.float("mul", chain(1), x));
}

const powerOfTwoTerm = (k: number): number => (k === 0 ? 1 : (powerOfTwoTerm(k - 1) * Math.LN2) / k);
const POWER_OF_TWO = tabulate(16, powerOfTwoTerm);

/** Exactly 0 below the smallest normal number, and infinite above the largest. */
export function exp(out: Emitter, x: Value): Value {
  const { mantissa, bias } = out.format;
  const exponent = out.float("pmin", out.float("pmax", out.float("mul", x, Math.LOG2E), -bias), bias + 1);
  // Adding this rounds to a whole number and leaves its biased form in the lowest bits.
  const rounder = 1.5 * 2 ** mantissa + bias;
  const rounded = out.float("add", exponent, rounder);
  const fraction = out.float("sub", exponent, out.float("sub", rounded, rounder));
  return out.float("mul", series(out, fraction, 0.5, POWER_OF_TWO), out.shift("shl", rounded, mantissa));
}

const TWICE_ARTANH = tabulate(14, (k) => 2 / (2 * k + 1));

export function log(out: Emitter, x: Value): Value {
  const { mantissa, bias } = out.format;
  // x = m 2^n with m between sqrt(1/2) and sqrt(2).
  const biased = out.shift("shr_u", out.int("add", x, out.int("sub", 1, Math.SQRT1_2)), mantissa);
  const n = out.float("sub", out.pure("v128.or", [biased, 2 ** mantissa]), 2 ** mantissa + bias);
  const m = out.int("add", out.int("sub", x, out.shift("shl", biased, mantissa)), 1);
  const s = out.float("div", out.float("sub", m, 1), out.float("add", m, 1));
  const logM = out.float("mul", s, series(out, out.float("mul", s, s), 0.03, TWICE_ARTANH));
  const ordinary = out.pure("v128.and", [out.float("gt", x, 0), out.float("lt", x, Infinity)]);
  // The root is NaN or infinite just where the logarithm is.
  const special = out.select(out.float("eq", x, 0), -Infinity, out.float("sqrt", x));
  return out.select(ordinary, out.float("add", out.float("mul", n, Math.LN2), logM), special);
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

export function erfcx(out: Emitter, x: Value): Value {
  const coefficients = erfcxCoefficients(out.format.bytes === 4 ? 11 : 24);
  const t = out.float("sub", 1, out.float("div", 2 * PIVOT, out.float("add", x, PIVOT)));
  let [next, afterNext]: (Value | number)[] = [0, 0];
  for (let k = coefficients.length - 1; k >= 0; k--) {
    const carried = out.float("mul", k === 0 ? t : out.float("add", t, t), next);
    [next, afterNext] = [out.float("add", carried, out.float("sub", coefficients[k], afterNext)), next];
  }
  return out.float("div", next, out.float("add", 1, out.float("add", x, x)));
}

/** One step of xoshiro128+ in each lane, which updates `state`. Returns a uniform strictly between 0 and 1. */
export function nextUniform(out: Emitter, state: Value[]): Value {
  const xor = (a: Value, b: Value): Value => out.pure("v128.xor", [a, b]);
  const [s0, s1, s2, s3] = state;
  const [t2, t3] = [xor(s2, s0), xor(s3, s1)];
  const rotated = out.pure("v128.or", [out.shift("shl", t3, 11), out.shift("shr_u", t3, 21)]);
  state.splice(0, 4, xor(s0, t3), xor(s1, t2), xor(t2, out.shift("shl", s1, 9)), rotated);
  const fromOneToTwo = out.pure("v128.or", [out.shift("shr_u", out.int("add", s0, s3), 9), 1]);
  return out.float("sub", fromOneToTwo, 1 - 2 ** -24);
}
