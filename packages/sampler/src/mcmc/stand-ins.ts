// Turns the tallies of one window of warm-up into each subject's stand-ins and number of steps.
import { linear, type Matrix, packLower, symmetricFrom, tabulate, unpackSymmetric, type Vector } from "@certeq/numeric";
import type { Chains } from "./chains.ts";
import type { StandIn } from "./conditional.ts";
import { LANES, type Shape } from "./memory.ts";

/** Averages over one subject's draws of one type. Parameters are measured from their typical values. */
interface Moments {
  readonly count: number;
  readonly theta: Vector;
  readonly score: Vector;
  readonly covariance: Matrix;
  /** Of each score with each parameter. */
  readonly scoreCovariance: Matrix;
  readonly information: Matrix;
}

function momentsOf({ tally, roles }: Shape, sums: Vector): Moments {
  const size = roles.all.length;
  const count = sums[tally.count];
  const from = (slot: number): number[] => sums.slice(slot, tally.size).map((sum) => sum / count);
  const [theta, score, products] = [
    from(tally.theta).slice(0, size),
    from(tally.score).slice(0, size),
    from(tally.scoreTheta),
  ];
  const squares = unpackSymmetric(size, from(tally.thetaTheta));
  return {
    count,
    theta,
    score,
    covariance: symmetricFrom(size, (i, j) => squares[i][j] - theta[i] * theta[j]),
    scoreCovariance: score.map((slope, i) => theta.map((value, j) => products[i * size + j] - slope * value)),
    information: unpackSymmetric(size, from(tally.information)),
  };
}

/** The mean information counts as this many draws in the regression. */
const INFORMATION_DRAWS = 30;

/**
 * Regresses the score on the parameters. By Stein's identity that matches the posterior's covariance, kinks and
 * plateaus included, and it has no noise where the log-likelihood is quadratic. Few draws leave the information.
 */
function regressedCurvature({ count, covariance, scoreCovariance, information }: Moments, units: Vector): Matrix {
  const ridge = units.map(
    (unit, k) =>
      ((Math.max(0, covariance[k][k]) + 1 / (information[k][k] + 100 / unit ** 2)) * INFORMATION_DRAWS) / count,
  );
  const lower = linear.cholesky(linear.sum(covariance, linear.diagonal(ridge)));
  const rows = scoreCovariance.map((row, i) =>
    linear.solveCholesky(
      lower,
      row.map((value, j) => information[i][j] * ridge[j] - value),
    ),
  );
  // Entry (i, j) is best known from the parameter that varies most against the other's noise.
  const noise = (i: number, j: number): number =>
    (information[i][i] + 1e-9 / units[i] ** 2) / (covariance[j][j] + ridge[j]);
  return symmetricFrom(
    units.length,
    (i, j) => (rows[i][j] * noise(j, i) + rows[j][i] * noise(i, j)) / (noise(i, j) + noise(j, i)),
  );
}

function fitStandIn({ hierarchy: { centres, units } }: Shape, moments: Moments, regress: boolean): StandIn<number> {
  const curvature = regress ? regressedCurvature(moments, units) : moments.information;
  return { curvature, slope: linear.plus(moments.score, linear.apply(curvature, linear.plus(moments.theta, centres))) };
}

/** A subject's steps should leave at most this correlation from one iteration to the next. */
const TARGET_CORRELATION = 0.3;
const MOST_STEPS = 40;

function stepsFor({ roles }: Shape, byType: readonly Moments[], jumps: Vector, steps: number): number {
  const seen = byType.filter(({ count }) => count > 0);
  const total = (value: (moments: Moments) => number): number =>
    seen.reduce((sum, moments) => sum + moments.count * value(moments), 0);
  const count = total(() => 1);
  const correlations = roles.varying.map((k, i) => {
    const squares =
      total(({ covariance, theta }) => covariance[k][k] + theta[k] ** 2) - total(({ theta }) => theta[k]) ** 2 / count;
    return 1 - jumps[i] / (2 * squares);
  });
  const correlation = Math.min(0.99, Math.max(0.1, ...correlations.filter(Number.isFinite)));
  const wanted = (steps * Math.log(TARGET_CORRELATION)) / Math.log(correlation);
  return Math.max(2, Math.min(MOST_STEPS, 3 * steps, Math.round(wanted)));
}

/** Refits from the tallies, and clears them. Until the chains have `settled`, curvature is the information alone. */
export function refitSubjects(chains: Chains, settled: boolean): void {
  const { shape, floats, steps } = chains;
  const { tally, talliesSize, typeCount, standInSize } = shape;
  const { tallies } = floats;
  for (let subject = 0; subject < chains.subjectCount; subject++) {
    const sums = tabulate(talliesSize, (slot) => {
      const at = LANES * (subject * talliesSize + slot);
      return tallies[at] + tallies[at + 1] + tallies[at + 2] + tallies[at + 3];
    });
    const byType = tabulate(typeCount, (type) => momentsOf(shape, sums.slice(type * tally.size)));
    for (const [type, moments] of byType.entries()) {
      // A type that the subject seldom took keeps its earlier stand-in.
      if (moments.count < (settled ? INFORMATION_DRAWS : 1)) continue;
      const { slope, curvature } = fitStandIn(shape, moments, settled);
      const packed = [...slope, ...packLower(curvature)].map(Math.fround);
      if (packed.every(Number.isFinite)) floats.standIns.set(packed, (subject * typeCount + type) * standInSize);
    }
    if (settled) steps[subject] = stepsFor(shape, byType, sums.slice(typeCount * tally.size), steps[subject]);
  }
  tallies.fill(0);
}
