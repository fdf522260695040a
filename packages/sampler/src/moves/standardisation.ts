// The change of variables between a subject's parameters and their standardised parameters z.
import { type Expr, ex, type Matrix, symmetricFrom, type Vector } from "@certeq/numeric/internal";
import { merged, type Roles } from "../target/problem.ts";
import { type Component, chooseSymmetric, chooseVector, logDensity } from "../target/subject-prior.ts";

const { add, linear, log, mul, sub } = ex;

/** A quadratic surrogate for a subject's log-likelihood: slope . theta - theta' curvature theta / 2, in all parameters. */
export interface Surrogate<T> {
  readonly slope: Vector<T>;
  readonly curvature: Matrix<T>;
}

/** The same quadratic in all parameters, for one in those that vary. */
export function inAllParameters(roles: Roles, { slope, curvature }: Surrogate<Expr>): Surrogate<Expr> {
  const widened = (own: Vector<Expr>): Expr[] =>
    merged(
      roles,
      own,
      roles.shared.map(() => 0),
    );
  const zeros = roles.all.map(() => 0);
  return {
    slope: widened(slope),
    curvature: merged<Vector<Expr>>(
      roles,
      curvature.map(widened),
      roles.shared.map(() => zeros),
    ),
  };
}

/**
 * The subject's prior times their surrogate is a normal, with mean m and precision L L'. Then z = L'(theta - m) is
 * close to standard normal whatever the population is. The sampler is exact with any surrogate: a poor one only slows it.
 * An occasion is standardised in the same way, with its own surrogate and its normal given the subject.
 */
export class Standardisation {
  /** The Jacobian of the map from theta to z: the determinant of L. */
  readonly determinant: Expr;
  readonly #subjectPrior: Component;
  readonly #curvature: Matrix<Expr>;
  readonly #lower: Matrix<Expr>;
  /** L'(m - the prior's mean). */
  readonly #shift: Vector<Expr>;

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
    this.#curvature = symmetricFrom(varying.length, (i, j) => curvature[varying[i]][varying[j]]);
    const precision = symmetricFrom(varying.length, (i, j) => add(subjectPrior.precision[i][j], this.#curvature[i][j]));
    this.#subjectPrior = subjectPrior;
    this.#lower = linear.cholesky(precision);
    this.determinant = mul(...this.#lower.map((row, i) => row[i]));
    this.#shift = linear.solveLower(
      this.#lower,
      varying.map((k) => sub(slope[k], linear.dot(curvature[k], mean))),
    );
  }

  standardise(theta: Vector<Expr>): Expr[] {
    return linear.minus(
      linear.apply(linear.transpose(this.#lower), linear.minus(theta, this.#subjectPrior.mean)),
      this.#shift,
    );
  }

  /** The parameters at z, and the log-density of z before the likelihood, Jacobian included. */
  at(z: Vector<Expr>): { theta: Expr[]; logDensity: Expr } {
    const deviation = linear.solveTransposed(this.#lower, linear.plus(z, this.#shift));
    return {
      theta: linear.plus(this.#subjectPrior.mean, deviation),
      logDensity: sub(logDensity(this.#subjectPrior, deviation), log(this.determinant)),
    };
  }

  /**
   * With theta integrated out, the surrogate becomes this quadratic in a shift of the prior's mean. It is written
   * as a product, since the usual difference of two matrices cancels when the prior is narrow.
   */
  integrated(): Surrogate<Expr> {
    const { precision } = this.#subjectPrior;
    const columns = this.#curvature.map((column) => linear.solveCholesky(this.#lower, column));
    return {
      slope: linear.apply(precision, linear.solveTransposed(this.#lower, this.#shift)),
      curvature: symmetricFrom(precision.length, (i, j) => linear.dot(precision[i], columns[j])),
    };
  }
}
