// Standard variates and their densities, written for kernels.
import { type Expr, ex, tabulate, type Vector } from "@certeq/numeric/internal";

const { add, div, linear, log, mul, sqrt, square, sub } = ex;

export type Uniforms = (count: number) => Expr[];

/** By the method of Box and Muller. */
export function normalVariates(count: number, uniforms: Uniforms): Expr[] {
  const pairs = tabulate(Math.ceil(count / 2), () => {
    const [u, v] = uniforms(2);
    return linear.scaled(ex.cosineAndSine(mul(2 * Math.PI, sub(v, 0.5))), sqrt(mul(-2, log(u))));
  });
  return pairs.flat().slice(0, count);
}

/** Set by trial, and even, so that a chi-square is the log of a product of uniforms. */
const DEGREES = 8;

/** A spherical multivariate t. */
export function studentVariates(count: number, uniforms: Uniforms): Expr[] {
  return linear.scaled(normalVariates(count, uniforms), sqrt(div(-DEGREES / 2, log(mul(...uniforms(DEGREES / 2))))));
}

const gammaOfHalf = (twice: number): number =>
  twice === 1 ? Math.sqrt(Math.PI) : twice === 2 ? 1 : (twice / 2 - 1) * gammaOfHalf(twice - 2);

/** x^(twice / 2). */
function powerOfHalf(x: Expr, twice: number): Expr {
  if (twice < 4) return mul(twice >= 2 ? x : 1, twice % 2 === 1 ? sqrt(x) : 1);
  return mul(square(powerOfHalf(x, 2 * (twice >> 2))), powerOfHalf(x, twice % 4));
}

export function studentDensity(point: Vector<Expr>): Expr {
  const size = point.length;
  const constant = gammaOfHalf(DEGREES + size) / gammaOfHalf(DEGREES) / (DEGREES * Math.PI) ** (size / 2);
  return mul(constant, powerOfHalf(div(DEGREES, add(DEGREES, linear.dot(point, point))), DEGREES + size));
}

/** Student's t with 2 degrees of freedom. Independent ones suit plateaus, which tend to run along one parameter. */
export const heavyVariate = (u: Expr): Expr => div(mul(Math.SQRT2, sub(u, 0.5)), sqrt(mul(u, sub(1, u))));

export const heavyDensity = (point: Vector<Expr>): Expr =>
  div(1, powerOfHalf(mul(...point.map((x) => add(2, square(x)))), 3));
