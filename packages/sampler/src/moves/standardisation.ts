// The change of variables between a subject's parameters and their standardised parameters z.
import { type Expr, ex, type Matrix, symmetricFrom, type Vector } from "@certeq/numeric/internal";
import { merged, type Roles } from "../target/problem.ts";
import { type Component, chooseSymmetric, chooseVector, logDensity } from "../target/subject-prior.ts";

const { add, linear, log, mul, sub } = ex;

/** A quadratic in place of a subject's log-likelihood: slope . theta - theta' curvature theta / 2, in all parameters. */
export interface Surrogate<T> {
  readonly slope: Vector<T>;
  readonly curvature: Matrix<T>;
}

/**
 * Source times stand-in: a normal in which the subject has the standard z z. The sampler works in z, and is
 * exact whatever the stand-in is: a poor one only slows it.
 */
export class Standardisation {
  /** How much the map from parameters to scores stretches volume. */
  readonly determinant: Expr;
  readonly #subjectPrior: Component;
  readonly #lower: Matrix<Expr>;
  /** The centre's deviation from the subjectPrior's mean, as a standard z. */
  readonly #pull: Vector<Expr>;

  constructor(
    roles: Roles,
    subjectPrior: Component,
    shared: Vector<Expr>,
    type: Expr,
    surrogates: readonly Surrogate<Expr>[],
  ) {
    const slope = chooseVector(
      type,
      surrogates.map((surrogate) => surrogate.slope),
    );
    const curvature = chooseSymmetric(
      type,
      surrogates.map((surrogate) => surrogate.curvature),
    );
    const { varying } = roles;
    const mean = merged(roles, subjectPrior.mean, shared);
    const precision = symmetricFrom(varying.length, (i, j) =>
      add(subjectPrior.precision[i][j], curvature[varying[i]][varying[j]]),
    );
    this.#subjectPrior = subjectPrior;
    this.#lower = linear.cholesky(precision);
    this.determinant = mul(...this.#lower.map((row, i) => row[i]));
    this.#pull = linear.solveLower(
      this.#lower,
      varying.map((k) => sub(slope[k], linear.dot(curvature[k], mean))),
    );
  }

  standardise(theta: Vector<Expr>): Expr[] {
    return linear.minus(
      linear.apply(linear.transpose(this.#lower), linear.minus(theta, this.#subjectPrior.mean)),
      this.#pull,
    );
  }

  /** The parameters at a standard z, and the log-density of that z before the likelihood. */
  at(z: Vector<Expr>): { theta: Expr[]; logDensity: Expr } {
    const deviation = linear.solveTransposed(this.#lower, linear.plus(z, this.#pull));
    return {
      theta: linear.plus(this.#subjectPrior.mean, deviation),
      logDensity: sub(logDensity(this.#subjectPrior, deviation), log(this.determinant)),
    };
  }
}
