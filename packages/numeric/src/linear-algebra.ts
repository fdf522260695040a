import { tabulate } from "./range.ts";

export type Vector<T = number> = readonly T[];
export type Matrix<T = number> = readonly Vector<T>[];

export interface Arithmetic<T> {
  add(a: T | number, b: T | number): T;
  sub(a: T | number, b: T | number): T;
  mul(a: T | number, b: T | number): T;
  div(a: T | number, b: T | number): T;
  max(a: T | number, b: T | number): T;
  sqrt(a: T | number): T;
  constant(value: number): T;
}

/** Small dense matrices over any arithmetic: plain numbers, or expressions that unroll into a kernel. */
export class LinearAlgebra<T> {
  readonly arithmetic: Arithmetic<T>;

  constructor(arithmetic: Arithmetic<T>) {
    this.arithmetic = arithmetic;
  }

  /** Over the first `count` entries. */
  dot(a: Vector<T>, b: Vector<T>, count: number = a.length): T {
    let total = this.arithmetic.constant(0);
    for (let k = 0; k < count; k++) total = this.arithmetic.add(total, this.arithmetic.mul(a[k], b[k]));
    return total;
  }

  plus(a: Vector<T>, b: Vector<T>): T[] {
    return a.map((x, k) => this.arithmetic.add(x, b[k]));
  }

  minus(a: Vector<T>, b: Vector<T>): T[] {
    return a.map((x, k) => this.arithmetic.sub(x, b[k]));
  }

  scaled(a: Vector<T>, factor: T): T[] {
    return a.map((x) => this.arithmetic.mul(x, factor));
  }

  apply(matrix: Matrix<T>, x: Vector<T>): T[] {
    return matrix.map((row) => this.dot(row, x));
  }

  diagonal(entries: Vector<T>): T[][] {
    return entries.map((x, i) => entries.map((_, j) => (i === j ? x : this.arithmetic.constant(0))));
  }

  identity(size: number): T[][] {
    return this.diagonal(tabulate(size, () => this.arithmetic.constant(1)));
  }

  transpose(matrix: Matrix<T>): T[][] {
    return tabulate(matrix[0]?.length ?? 0, (j) => matrix.map((row) => row[j]));
  }

  sum(a: Matrix<T>, b: Matrix<T>): T[][] {
    return a.map((row, i) => this.plus(row, b[i]));
  }

  product(a: Matrix<T>, b: Matrix<T>): T[][] {
    const columns = this.transpose(b);
    return a.map((row) => this.apply(columns, row));
  }

  /** A A'. */
  gram(a: Matrix<T>): T[][] {
    return symmetricFrom(a.length, (i, j) => this.dot(a[i], a[j]));
  }

  /**
   * The lower triangle L with L L' = matrix. A matrix that is not positive definite gives NaN or 0 on
   * the diagonal, unless `floors` gives the least square that each diagonal entry may have.
   */
  cholesky(matrix: Matrix<T>, floors?: Vector<T>): T[][] {
    const { sub, mul, div, max, sqrt, constant } = this.arithmetic;
    const lower = matrix.map((row) => row.map(() => constant(0)));
    for (let j = 0; j < matrix.length; j++) {
      const pivot = sub(matrix[j][j], this.dot(lower[j], lower[j], j));
      lower[j][j] = sqrt(floors ? max(pivot, floors[j]) : pivot);
      const reciprocal = div(1, lower[j][j]);
      for (let i = j + 1; i < matrix.length; i++) {
        lower[i][j] = mul(sub(matrix[i][j], this.dot(lower[i], lower[j], j)), reciprocal);
      }
    }
    return lower;
  }

  /** x with L x = b. */
  solveLower(lower: Matrix<T>, b: Vector<T>): T[] {
    const { sub, mul, div } = this.arithmetic;
    const x = [...b];
    for (let i = 0; i < b.length; i++) x[i] = mul(sub(b[i], this.dot(lower[i], x, i)), div(1, lower[i][i]));
    return x;
  }

  /** x with L' x = b. */
  solveTransposed(lower: Matrix<T>, b: Vector<T>): T[] {
    const { sub, mul, div } = this.arithmetic;
    const x = [...b];
    for (let i = b.length - 1; i >= 0; i--) {
      for (let k = i + 1; k < b.length; k++) x[i] = sub(x[i], mul(lower[k][i], x[k]));
      x[i] = mul(x[i], div(1, lower[i][i]));
    }
    return x;
  }

  /** x with L L' x = b. */
  solveCholesky(lower: Matrix<T>, b: Vector<T>): T[] {
    return this.solveTransposed(lower, this.solveLower(lower, b));
  }

  inverseOfLower(lower: Matrix<T>): T[][] {
    return this.transpose(this.#columnsOfInverse(lower));
  }

  #columnsOfInverse(lower: Matrix<T>): T[][] {
    return this.identity(lower.length).map((unit) => this.solveLower(lower, unit));
  }

  /** The inverse of L L'. */
  inverseFromCholesky(lower: Matrix<T>): T[][] {
    return this.gram(this.#columnsOfInverse(lower));
  }

  /** The inverse of a positive definite matrix. */
  inverse(matrix: Matrix<T>): T[][] {
    return this.inverseFromCholesky(this.cholesky(matrix));
  }
}

/** `entry` is called once for each j <= i, row by row: the order of `packLower`. */
export function symmetricFrom<T>(size: number, entry: (i: number, j: number) => T): T[][] {
  const matrix = tabulate(size, () => new Array<T>(size));
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) matrix[i][j] = matrix[j][i] = entry(i, j);
  }
  return matrix;
}

export const triangleSize = (size: number): number => (size * (size + 1)) / 2;

/** The lower triangle, row by row. */
export function packLower<T>(matrix: Matrix<T>): T[] {
  return matrix.flatMap((row, i) => row.slice(0, i + 1));
}

export function unpackSymmetric<T>(size: number, packed: ArrayLike<T>): T[][] {
  return symmetricFrom(size, (i, j) => packed[triangleSize(i) + j]);
}

export const linear: LinearAlgebra<number> = new LinearAlgebra<number>({
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  max: Math.max,
  sqrt: Math.sqrt,
  constant: (value) => value,
});

export function isPositiveDefinite(matrix: Matrix): boolean {
  return linear.cholesky(matrix).every((row, i) => row[i] > 0);
}
