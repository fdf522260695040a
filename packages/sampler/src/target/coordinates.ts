// The population as a point in unconstrained space, where Hamiltonian moves can go anywhere.
import { type Expr, ex, type Matrix, tabulate, type Vector } from "@certeq/numeric/internal";
import { type Hierarchy, type Roles, rolesOf } from "./problem.ts";

const { add, div, exp, exprel, linear, log, log1p, mul, neg, softplus, sqrt, sub } = ex;

/** One normal over the parameters that vary between subjects. */
export interface ComponentCoordinates<T> {
  readonly mean: readonly T[];
  readonly sd: readonly T[];
  /** Partial correlations: row i has i entries. Every row is empty if the parameters are independent. */
  readonly partial: readonly (readonly T[])[];
}

export interface Coordinates<T> {
  readonly components: readonly ComponentCoordinates<T>[];
  /** Log-odds of each later component against the first, and of expected utility against rank dependence. */
  readonly componentOdds: readonly T[];
  readonly typeOdds: readonly T[];
  /** With occasions: each varying parameter's sd between a subject's occasions. */
  readonly sdWithin: readonly T[];
  /** For each varying parameter, its effects: none, or one for each term. */
  readonly effects: readonly (readonly T[])[];
  /** These come last, so that a move that cannot change them leaves the end of the vector alone. */
  readonly shared: readonly T[];
}

/** Calls `next` for each coordinate in order. */
export function coordinatesFrom<T>(hierarchy: Hierarchy, next: () => T): Coordinates<T> {
  const { all, varying, shared } = rolesOf(hierarchy);
  const take = (count: number): T[] => tabulate(count, () => next());
  return {
    components: tabulate(hierarchy.components, () => ({
      mean: take(varying.length),
      sd: take(varying.length),
      partial: varying.map((_, i) => take(hierarchy.prior.cor === "independent" ? 0 : i)),
    })),
    componentOdds: take(hierarchy.components - 1),
    typeOdds: take(Number(hierarchy.types)),
    sdWithin: take(hierarchy.occasions ? varying.length : 0),
    effects: varying.map((k) => take(hierarchy.regressed.includes(all[k].name) ? hierarchy.spreads.length : 0)),
    shared: take(shared.length),
  };
}

export function coordinatesOf<T>(hierarchy: Hierarchy, vector: readonly T[]): Coordinates<T> {
  let at = 0;
  return coordinatesFrom(hierarchy, () => vector[at++]);
}

export function flatten<T>(coordinates: Coordinates<T>): T[] {
  const { components, componentOdds, typeOdds, sdWithin, effects, shared } = coordinates;
  const normals = components.flatMap(({ mean, sd, partial }) => [...mean, ...sd, ...partial.flat()]);
  return [...normals, ...componentOdds, ...typeOdds, ...sdWithin, ...effects.flat(), ...shared];
}

export const dimensionOf = (hierarchy: Hierarchy): number => flatten(coordinatesFrom(hierarchy, () => 0)).length;

// An sd follows its coordinate linearly between these two sizes, where posteriors are close to normal,
// and exponentially outside them, so that long tails are short. Both were set by trial.
const SMALL_SD = 0.06;
const LARGE_SD = 0.7;

function sdAt(coordinate: Expr, unit: number): Expr {
  const gentle = mul(SMALL_SD, softplus(coordinate));
  return mul(unit, gentle, exprel(mul(gentle, 1 / LARGE_SD)));
}

/** The log of the slope of `sdAt`, less a constant. */
export const logSdSlope = (coordinate: Expr): Expr =>
  add(coordinate, mul(SMALL_SD / LARGE_SD - 1, softplus(coordinate)));

/** The inverse of `sdAt`. */
function coordinateOfSd(sd: Expr, unit: number): Expr {
  const gentle = mul(LARGE_SD / SMALL_SD, log1p(div(sd, unit * LARGE_SD)));
  return add(gentle, log(mul(gentle, exprel(neg(gentle)))));
}

export const sdCoordinate = (sd: number, unit: number): number => Number(coordinateOfSd(sd, unit));

/** sqrt(1 - tanh^2), without cancellation. */
export const sech = (x: Expr): Expr => div(2, add(exp(x), div(1, exp(x))));
const tanh = (x: Expr): Expr => sub(1, div(2, add(mul(exp(x), exp(x)), 1)));

/** The Cholesky factor of the correlations. */
function correlationFactor(partial: Matrix<Expr>): Expr[][] {
  return partial.map((row, i) => {
    const remaining = (j: number): Expr => mul(...row.slice(0, j).map(sech));
    return partial.map((_, j) => (j === i ? remaining(j) : j < row.length ? mul(tanh(row[j]), remaining(j)) : 0));
  });
}

const atanh = (x: Expr): Expr => mul(0.5, log(div(add(1, x), sub(1, x))));

/** The coordinates of a covariance of the varying parameters. If they are independent, only its diagonal counts. */
export function covarianceCoordinates(
  hierarchy: Hierarchy,
  covariance: Matrix<Expr>,
): Omit<ComponentCoordinates<Expr>, "mean"> {
  const partial = linear
    .cholesky(covariance)
    .map((row, i) =>
      tabulate(hierarchy.prior.cor === "independent" ? 0 : i, (j) =>
        atanh(div(row[j], sqrt(linear.dot(row.slice(j), row.slice(j))))),
      ),
    );
  const sd = rolesOf(hierarchy).varying.map((k, i) => coordinateOfSd(sqrt(covariance[i][i]), hierarchy.units[k]));
  return { sd, partial };
}

/** The population on the working scale. */
export interface Decoded {
  readonly components: readonly {
    readonly mean: Vector<Expr>;
    readonly sd: Vector<Expr>;
    readonly factor: Matrix<Expr>;
  }[];
  readonly logComponentShares: Vector<Expr>;
  /** Rank-dependent, then expected-utility if there are types. */
  readonly logTypeShares: Vector<Expr>;
  readonly sdWithin: Vector<Expr>;
  readonly effects: Matrix<Expr>;
  readonly shared: Vector<Expr>;
}

export function logSumExp(terms: Vector<Expr>): Expr {
  if (terms.length === 1) return terms[0];
  const largest = terms.reduce((a, b) => ex.max(a, b));
  return add(largest, log(add(...terms.map((term) => exp(sub(term, largest))))));
}

const logShares = (odds: Vector<Expr>): Expr[] => [0, ...odds].map((own) => add(own, neg(logSumExp([0, ...odds]))));

export const meanCoordinate = ({ centres, units }: Hierarchy, k: number, mean: Expr): Expr =>
  div(sub(mean, centres[k]), units[k]);

/** A population on the working scale, as its draws report it. */
export interface Described extends Pick<Decoded, "sdWithin" | "effects" | "shared"> {
  readonly components: readonly { readonly mean: Vector<Expr>; readonly covariance: Matrix<Expr> }[];
  readonly componentShares: Vector<Expr>;
  /** Rank-dependent, then expected-utility if there are types. */
  readonly typeShares: Vector<Expr>;
}

/** The inverse of `decode`. */
export function encode(hierarchy: Hierarchy, population: Described): Coordinates<Expr> {
  const { units, spreads } = hierarchy;
  const { varying, shared } = rolesOf(hierarchy);
  const standard = (positions: Vector, values: Vector<Expr>): Expr[] =>
    positions.map((k, i) => meanCoordinate(hierarchy, k, values[i]));
  const odds = ([first, ...rest]: Vector<Expr>): Expr[] => rest.map((share) => log(div(share, first)));
  return {
    components: population.components.map(({ mean, covariance }) => ({
      mean: standard(varying, mean),
      ...covarianceCoordinates(hierarchy, covariance),
    })),
    componentOdds: odds(population.componentShares),
    typeOdds: odds(population.typeShares),
    sdWithin: population.sdWithin.map((sd, i) => coordinateOfSd(sd, units[varying[i]])),
    effects: population.effects.map((row, i) => row.map((effect, t) => mul(effect, spreads[t] / units[varying[i]]))),
    shared: standard(shared, population.shared),
  };
}

export function decode(hierarchy: Hierarchy, coordinates: Coordinates<Expr>): Decoded {
  const { centres, units, spreads } = hierarchy;
  const { varying, shared }: Roles = rolesOf(hierarchy);
  const located = (positions: Vector, values: Vector<Expr>): Expr[] =>
    positions.map((k, i) => add(centres[k], mul(units[k], values[i])));
  return {
    components: coordinates.components.map(({ mean, sd, partial }) => ({
      mean: located(varying, mean),
      sd: varying.map((k, i) => sdAt(sd[i], units[k])),
      factor: correlationFactor(partial),
    })),
    logComponentShares: logShares(coordinates.componentOdds),
    logTypeShares: logShares(coordinates.typeOdds),
    sdWithin: coordinates.sdWithin.map((coordinate, i) => sdAt(coordinate, units[varying[i]])),
    effects: coordinates.effects.map((row, i) =>
      row.map((effect, term) => mul(effect, units[varying[i]] / spreads[term])),
    ),
    shared: located(shared, coordinates.shared),
  };
}
