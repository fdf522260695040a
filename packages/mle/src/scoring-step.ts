// One iteration of Levenberg-Marquardt Fisher scoring inside a box, in every lane at once and with no branch.
import { type CodeSpec, type LikelihoodInput, parametersOf, scoringCode } from "@certeq/model/internal";
import {
  dampedScoringStep,
  type Expr,
  ex,
  fullScoringStep,
  type Int,
  type Kernel,
  type Matrix,
  packLower,
  symmetricFrom,
  triangleSize,
  unpackSymmetric,
  type Vector,
} from "@certeq/numeric/internal";

const { abs, add, ifLess, linear, max, min, mul, sub } = ex;

/** Where each part of a lane's state begins, in vectors. The point to try next comes first. */
export type Slots = Record<
  "low" | "high" | "theta" | "value" | "score" | "information" | "damping" | "promised" | "remaining" | "size",
  number
>;

export function slotsOf(size: number): Slots {
  const value = 4 * size;
  const damping = value + 1 + size + triangleSize(size);
  return {
    low: size,
    high: 2 * size,
    theta: 3 * size,
    value,
    score: value + 1,
    information: value + 1 + size,
    damping,
    promised: damping + 1,
    remaining: damping + 2,
    size: damping + 3,
  };
}

export interface StepInput extends Omit<LikelihoodInput, "theta"> {
  readonly state: Int;
  /** Numbers common to all lanes: the units, the prior's mean, and the lower triangle of its precision. */
  readonly settings: Int;
}

/** In units. Longer steps jump onto the plateaus where a weighting function saturates. */
export const LONGEST_STEP = 1;
export const LEAST_DAMPING = 1e-12;

/** The log-likelihood, score and information, with the normal prior's added. */
function withPrior(terms: readonly Expr[], theta: Vector<Expr>, mean: Vector<Expr>, packed: Vector<Expr>): Expr[] {
  const gap = linear.minus(mean, theta);
  const pull = linear.apply(unpackSymmetric(theta.length, packed), gap);
  return linear.plus(terms, [mul(-0.5, linear.dot(gap, pull)), ...pull, ...packed]);
}

/** Falls when the quadratic model foretold the gain well, and rises when it did not. */
export function nextDamping(damping: Expr, gain: Expr, promised: Expr): Expr {
  const factor = ifLess(mul(0.6, promised), gain, 0.2, ifLess(mul(0.25, promised), gain, 1, 4));
  return max(mul(damping, factor), LEAST_DAMPING);
}

export function scoringStepCode(k: Kernel, spec: CodeSpec, { state, settings, ...input }: StepInput): void {
  const size = parametersOf(spec.model).length;
  const slots = slotsOf(size);
  const rounding = k.floatBytes === 4 ? 1e-6 : 1e-14;
  const likelihood = scoringCode(k, spec, { ...input, theta: state });
  const [trial, low, high] = [0, slots.low, slots.high].map((slot) => k.loadAll(state, size, slot));
  const [unit, mean] = [0, size].map((slot) => k.splatAll(settings, size, slot));
  const tried = withPrior(likelihood, trial, mean, k.splatAll(settings, triangleSize(size), 2 * size));

  const before = k.loadAll(state, slots.damping - slots.theta, slots.theta);
  const gain = ifLess(add(...tried.map(abs)), Infinity, sub(tried[0], before[size]), -Infinity);
  const best = [...trial, ...tried].map((value, j) => ifLess(0, gain, value, before[j]));
  const damping = nextDamping(k.load(state, slots.damping), gain, k.load(state, slots.promised));

  const theta = best.slice(0, size);
  const slopes = best.slice(size + 1, 2 * size + 1);
  // A parameter that presses on its bound drops out of the step, as does a held one, whose bounds are equal.
  const scale = slopes.map((slope, j) =>
    ifLess(0, ifLess(0, slope, sub(high[j], theta[j]), sub(theta[j], low[j])), unit[j], 0),
  );
  const score = slopes.map((slope, j) => mul(slope, scale[j]));
  const curvature = unpackSymmetric(size, best.slice(2 * size + 1));
  const information = symmetricFrom(size, (i, j) => mul(curvature[i][j], scale[i], scale[j]));

  const step = dampedScoringStep(
    linear,
    { score, information },
    {
      ridge: { damping, rounding },
      lengthOf: (full) => full.reduce((most, change) => max(most, abs(change)), 0),
      longest: LONGEST_STEP,
    },
  );
  const undamped = fullScoringStep(linear, { score, information }, { damping: LEAST_DAMPING, rounding });
  const promised = sub(linear.dot(score, step), mul(0.5, linear.dot(step, linear.apply(information, step))));
  const remaining = mul(0.5, linear.dot(score, undamped));
  k.storeAll(state, [...best, damping, promised, remaining], slots.theta);
  k.storeAll(
    state,
    theta.map((value, j) => min(max(add(value, mul(step[j], scale[j])), low[j]), high[j])),
  );
}

/** What `StepInput.settings` holds. */
export function stepSettings(unit: Vector, prior?: { mean: Vector; precision: Matrix }): number[] {
  const flat = { mean: unit.map(() => 0), precision: symmetricFrom(unit.length, () => 0) };
  const { mean, precision } = prior ?? flat;
  return [...unit, ...mean, ...packLower(precision)];
}
