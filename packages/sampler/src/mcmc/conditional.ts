// One subject given the population: their density in it, and the normal that approximates their posterior.
import { type Expr, ex, type Matrix, symmetricFrom, type Vector } from "@certeq/numeric/internal";
import type { Decoded } from "./coordinates.ts";
import { merged, type Roles } from "./problem.ts";

const { add, ifLess, linear, log, mul, sub } = ex;

export interface Component {
  readonly mean: Vector<Expr>;
  readonly precision: Matrix<Expr>;
  /** The log of the share and of the normalising constant. */
  readonly logWeight: Expr;
}

/** The population in the form that every subject needs, computed once for all of them. */
export interface Prepared extends Pick<Decoded, "logTypeShares" | "effects" | "shared"> {
  readonly components: readonly Component[];
  /** With several components, one normal that matches them together. It shapes proposals, whatever the labels. */
  readonly pooled: readonly Component[];
}

export function prepare({ components, logComponentShares, logTypeShares, effects, shared }: Decoded): Prepared {
  const lowers = components.map(({ sd, factor }) => factor.map((row, i) => linear.scaled(row, sd[i])));
  const prepared = components.map(({ mean }, c) => {
    const logDeterminant = add(...lowers[c].map((row, i) => log(row[i])));
    return {
      mean,
      precision: linear.inverseFromCholesky(lowers[c]),
      logWeight: sub(logComponentShares[c], logDeterminant),
    };
  });
  const average = (value: (c: number) => Expr): Expr =>
    linear.dot(
      logComponentShares.map(ex.exp),
      components.map((_, c) => value(c)),
    );
  const mean = components[0].mean.map((_, i) => average((c) => components[c].mean[i]));
  const gaps = components.map((component) => linear.minus(component.mean, mean));
  const covariance = symmetricFrom(mean.length, (i, j) =>
    average((c) => add(linear.dot(lowers[c][i], lowers[c][j]), mul(gaps[c][i], gaps[c][j]))),
  );
  const pooled = components.length > 1 ? [{ mean, precision: linear.inverse(covariance), logWeight: 0 }] : [];
  return { components: prepared, pooled, logTypeShares, effects, shared };
}

/** Replaces each value that is not a constant, always in the same order. */
export function mapPrepared(population: Prepared, replace: (value: Expr) => Expr): Prepared {
  const one = (value: Expr): Expr => (typeof value === "number" ? value : replace(value));
  const normal = ({ mean, precision, logWeight }: Component): Component => ({
    mean: mean.map(one),
    precision: symmetricFrom(mean.length, (i, j) => one(precision[i][j])),
    logWeight: one(logWeight),
  });
  return {
    components: population.components.map(normal),
    pooled: population.pooled.map(normal),
    logTypeShares: population.logTypeShares.map(one),
    effects: population.effects.map((row) => row.map(one)),
    shared: population.shared.map(one),
  };
}

export function preparedValues(population: Prepared): Expr[] {
  const values: Expr[] = [];
  mapPrepared(population, (value) => values.push(value));
  return values;
}

/** A subject's component and type, as whole numbers in each lane. */
export interface Membership {
  readonly component: Expr;
  readonly type: Expr;
}

/** The option whose position is `which`. */
export function choose(which: Expr, options: Vector<Expr>): Expr {
  return options.reduce((earlier, option, k) => ifLess(which, k - 0.5, earlier, option));
}

const chooseVector = (which: Expr, options: readonly Vector<Expr>[]): Expr[] =>
  options[0].map((_, i) =>
    choose(
      which,
      options.map((option) => option[i]),
    ),
  );
const chooseSymmetric = (which: Expr, options: readonly Matrix<Expr>[]): Expr[][] =>
  symmetricFrom(options[0].length, (i, j) =>
    choose(
      which,
      options.map((option) => option[i][j]),
    ),
  );

/** The normal that a subject of this membership and these covariates comes from. */
export function sourceOf(population: Prepared, { component, type }: Membership, covariates: Vector<Expr>): Component {
  const { components, effects, logTypeShares } = population;
  return {
    mean: linear.plus(
      chooseVector(
        component,
        components.map(({ mean }) => mean),
      ),
      linear.apply(effects, covariates),
    ),
    precision: chooseSymmetric(
      component,
      components.map(({ precision }) => precision),
    ),
    logWeight: add(
      choose(
        component,
        components.map(({ logWeight }) => logWeight),
      ),
      choose(type, logTypeShares),
    ),
  };
}

/** The log-density of a subject who lies at `deviation` from the source's mean. */
export function logDensity({ precision, logWeight }: Component, deviation: Vector<Expr>): Expr {
  const rows = deviation.map((x, i) =>
    mul(x, add(linear.dot(precision[i], deviation, i), mul(0.5, precision[i][i], x))),
  );
  return sub(logWeight, add(...rows));
}

/** A quadratic in place of a subject's log-likelihood: slope . theta - theta' curvature theta / 2, in all parameters. */
export interface StandIn<T> {
  readonly slope: Vector<T>;
  readonly curvature: Matrix<T>;
}

/**
 * Source times stand-in: a normal in which the subject has the standard score z. The sampler works in z, and is
 * exact whatever the stand-in is: a poor one only slows it.
 */
export class Conditional {
  /** How much the map from parameters to scores stretches volume. */
  readonly determinant: Expr;
  readonly #source: Component;
  readonly #lower: Matrix<Expr>;
  /** The centre's deviation from the source's mean, as a standard score. */
  readonly #pull: Vector<Expr>;

  constructor(roles: Roles, source: Component, shared: Vector<Expr>, type: Expr, standIns: readonly StandIn<Expr>[]) {
    const slope = chooseVector(
      type,
      standIns.map((standIn) => standIn.slope),
    );
    const curvature = chooseSymmetric(
      type,
      standIns.map((standIn) => standIn.curvature),
    );
    const { varying } = roles;
    const mean = merged(roles, source.mean, shared);
    const precision = symmetricFrom(varying.length, (i, j) =>
      add(source.precision[i][j], curvature[varying[i]][varying[j]]),
    );
    this.#source = source;
    this.#lower = linear.cholesky(precision);
    this.determinant = mul(...this.#lower.map((row, i) => row[i]));
    this.#pull = linear.solveLower(
      this.#lower,
      varying.map((k) => sub(slope[k], linear.dot(curvature[k], mean))),
    );
  }

  scoreOf(theta: Vector<Expr>): Expr[] {
    return linear.minus(
      linear.apply(linear.transpose(this.#lower), linear.minus(theta, this.#source.mean)),
      this.#pull,
    );
  }

  /** The parameters at a standard score, and the log-density of that score before the likelihood. */
  at(score: Vector<Expr>): { theta: Expr[]; logDensity: Expr } {
    const deviation = linear.solveTransposed(this.#lower, linear.plus(score, this.#pull));
    return {
      theta: linear.plus(this.#source.mean, deviation),
      logDensity: sub(logDensity(this.#source, deviation), log(this.determinant)),
    };
  }
}
