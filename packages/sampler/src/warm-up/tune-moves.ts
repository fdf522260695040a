// The mass and step size of each update of the population, from the updates that all chains made in one window.
import { clamped, linear, type Matrix, median, normalQuantile, symmetricFrom } from "@certeq/numeric/internal";
import { type MoveTuning, pathOf } from "../moves/hamiltonian.ts";
import type { Update } from "./observe.ts";

/** Set by trial, within the range of 0.6 to 0.9 that Betancourt, Byrne and Girolami (2014) derive. */
const TARGET_ACCEPTANCE = 0.9;
/** Set by trial. One window changes a step size by at most these factors. */
const [MOST_SHRINKING, MOST_GROWTH] = [0.3, 1.7];
/** Set by trial. Gradients are clipped at this many times their median size, or a few draws deep in a funnel would set the scale for all. */
const CLIP = 6;
/** Keeps the mass positive definite in a coordinate whose gradient was always 0. Any small number would do. */
const LEAST_MASS = 1e-3;

const medianSize = (values: readonly number[]): number => median(values.map(Math.abs));

/** In many dimensions the error in energy is normal, with a variance of twice its mean and an sd that grows as the square of the step. */
export function stepSizeAfter(tuning: MoveTuning, acceptanceRate: number): number {
  if (Number.isNaN(acceptanceRate)) return tuning.stepSize;
  const acceptance = clamped(acceptanceRate, [0.001, 0.999]);
  const factor = Math.sqrt(normalQuantile(TARGET_ACCEPTANCE / 2) / normalQuantile(acceptance / 2));
  return pathOf(tuning).stepSize * clamped(factor, [MOST_SHRINKING, MOST_GROWTH]);
}

/** The gradient's second moment is the target's mean curvature, given whatever the move holds fixed. */
export function settledMass({ mass }: MoveTuning, updates: readonly Update[]): Matrix {
  const size = mass.length;
  const gradients = updates.map(({ gradient }) => gradient.slice(0, size)).filter((row) => row.every(Number.isFinite));
  const count = gradients.length;
  if (count === 0) return mass;
  const columns = linear.transpose(gradients).map((column) => {
    const limit = CLIP * medianSize(column);
    return column.map((value) => clamped(value, [-limit, limit]));
  });
  const products = linear.gram(columns);
  // Set by trial: the off-diagonal is shrunk as if by as many uncorrelated draws as there are coordinates.
  return symmetricFrom(size, (i, j) =>
    i === j ? LEAST_MASS + products[i][j] / count : products[i][j] / (count + size),
  );
}

/** Far from the posterior the gradient is large whatever the curvature is. Its change over a jump still shows the curvature. */
export function secantMass({ mass }: MoveTuning, updates: readonly Update[]): Matrix {
  const moved = updates.filter(({ jump }) => jump.some((x) => x !== 0));
  const curvatures = mass.map((row, i) => {
    const ratio =
      medianSize(moved.map(({ gradientChange }) => gradientChange[i])) / medianSize(moved.map(({ jump }) => jump[i]));
    return Number.isFinite(ratio) ? LEAST_MASS + ratio : row[i];
  });
  return linear.diagonal(curvatures);
}
