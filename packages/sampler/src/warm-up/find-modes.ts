// The kernel that looks for the modes of a subject or an occasion: damped Fisher scoring on its posterior, from scattered starts.
import {
  dampedScoringStep,
  type Expr,
  ex,
  type Int,
  packLower,
  symmetricFrom,
  unpackSymmetric,
} from "@certeq/numeric/internal";
import type { KernelContext } from "../chains/kernel-context.ts";
import { type Conditional, eachConditional } from "../moves/conditionals.ts";
import { normalVariates } from "../moves/variates.ts";
import { logDensity } from "../target/subject-prior.ts";

const { add, ifLess, linear, log, mul, sqrt, sub } = ex;

// Every constant in this file was set by trial.
const STEPS = 16;
/** Starts come from the population, widened by this factor. */
const SCATTER = 2.5;
/** In the population's standard deviations. A longer step tends to leave the basin that it began in. */
const LONGEST_STEP = 1.5;
/** Factors on the fraction of a step that is taken. They affect only how soon a mode is found. */
const AFTER_SUCCESS = 2;
const AFTER_FAILURE = 0.3;

function findMode(context: KernelContext, conditional: Conditional, scattered: Expr): void {
  const { k, layout } = context;
  const { varying } = layout.roles;
  const size = varying.length;
  const { block, prior, surrogates } = conditional;
  const { type } = context.membership(block);
  const noise = linear.scaled(
    normalVariates(size, (count) => k.uniforms(context.at("streams"), count)),
    SCATTER,
  );
  const wide = linear.plus(prior.mean, linear.solveTransposed(linear.cholesky(prior.precision), noise));
  const trial = k.loadAll(block.mode, size).map((given, i) => k.cell(ifLess(0, scattered, wide[i], given)));
  const slope = varying.map(() => k.cell(0));
  const fraction = k.cell(1);
  k.store(block.mode, layout.mode.logPosterior, -Infinity);

  k.loop(STEPS, [], () => {
    const theta = trial.map((cell) => cell.get());
    const { value, score, information } = conditional.likelihood("information", theta, type);
    const deviation = linear.minus(theta, prior.mean);
    const logPosterior = add(value, logDensity(prior, deviation));
    const curvature = symmetricFrom(size, (i, j) => add(prior.precision[i][j], information[varying[i]][varying[j]]));
    const before = k.loadAll(block.mode, layout.mode.proposal);
    const ifHigher = (higher: Expr, other: Expr): Expr =>
      ifLess(before[layout.mode.logPosterior], logPosterior, higher, other);
    const best = [...theta, logPosterior, ...packLower(curvature)].map((own, slot) => ifHigher(own, before[slot]));
    k.storeAll(block.mode, best);
    for (const [i, cell] of slope.entries())
      cell.set(ifHigher(sub(score[varying[i]], linear.dot(prior.precision[i], deviation)), cell.get()));
    fraction.set(ifHigher(ex.min(1, mul(AFTER_SUCCESS, fraction.get())), mul(AFTER_FAILURE, fraction.get())));

    const quadratic = {
      score: slope.map((cell) => cell.get()),
      information: unpackSymmetric(size, best.slice(layout.mode.curvature)),
    };
    const step = dampedScoringStep(linear, quadratic, {
      lengthOf: (full) => sqrt(linear.dot(full, linear.apply(prior.precision, full))),
      longest: LONGEST_STEP,
      fraction: fraction.get(),
    });
    for (const [i, cell] of trial.entries()) cell.set(add(best[i], step[i]));
  });
  const standardisation = context.standardisation(prior, type, surrogates);
  const density = context
    .proposal(block, type)
    .standardisedDensity(standardisation.standardise(k.loadAll(block.mode, size)));
  k.store(block.mode, layout.mode.proposal, log(mul(density, standardisation.determinant)));
}

/** Starts from the parameters in each block's `mode`, or from a scattered point, and leaves the best point there. */
export function findModes(context: KernelContext, isScattered: Int): void {
  const scattered = context.k.toFloat(isScattered);
  eachConditional(context, (conditional) => findMode(context, conditional, scattered));
}
