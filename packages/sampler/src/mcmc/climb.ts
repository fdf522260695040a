// The kernel that looks for a subject's modes: damped Fisher scoring on their posterior, from scattered starts.
import { type Expr, ex, type Int, packLower, symmetricFrom, unpackSymmetric } from "@certeq/numeric/internal";
import { logDensity } from "./conditional.ts";
import { scoreDensity } from "./proposal.ts";
import type { Scene, Subject } from "./scene.ts";
import { normalVariates } from "./variates.ts";

const { add, div, ifLess, linear, log, max, mul, sqrt, sub } = ex;

const STEPS = 20;
/** Starts come from the population, widened by this factor. */
const SCATTER = 2.5;
/** In the population's standard deviations. A longer step tends to leave the basin that it began in. */
const LONGEST_STEP = 1.5;

function climbSubject(scene: Scene, subject: Subject, scattered: Expr): void {
  const { k, shape } = scene;
  const { varying } = shape.roles;
  const size = varying.length;
  const { type } = scene.membership(subject);
  const source = scene.pooledSource(subject);
  const noise = linear.scaled(
    normalVariates(size, (count) => k.uniforms(scene.at("streams"), count)),
    SCATTER,
  );
  const wide = linear.plus(source.mean, linear.solveTransposed(linear.cholesky(source.precision), noise));
  const trial = k.loadAll(subject.peak, size).map((given, i) => k.cell(ifLess(0, scattered, wide[i], given)));
  const slope = varying.map(() => k.cell(0));
  const reach = k.cell(1);
  k.store(subject.peak, shape.peak.height, -Infinity);

  k.loop(STEPS, [], () => {
    const theta = trial.map((cell) => cell.get());
    const { value, score, information } = scene.likelihood("information", subject, theta, type);
    const deviation = linear.minus(theta, source.mean);
    const height = add(value, logDensity(source, deviation));
    const curvature = symmetricFrom(size, (i, j) => add(source.precision[i][j], information[varying[i]][varying[j]]));
    const before = k.loadAll(subject.peak, shape.peak.proposal);
    const ifHigher = (higher: Expr, other: Expr): Expr => ifLess(before[shape.peak.height], height, higher, other);
    const best = [...theta, height, ...packLower(curvature)].map((own, slot) => ifHigher(own, before[slot]));
    k.storeAll(subject.peak, best);
    for (const [i, cell] of slope.entries())
      cell.set(ifHigher(sub(score[varying[i]], linear.dot(source.precision[i], deviation)), cell.get()));
    reach.set(ifHigher(ex.min(1, mul(2, reach.get())), mul(0.3, reach.get())));

    const newton = linear.solveCholesky(
      linear.cholesky(unpackSymmetric(size, best.slice(shape.peak.curvature))),
      slope.map((cell) => cell.get()),
    );
    const length = sqrt(linear.dot(newton, linear.apply(source.precision, newton)));
    const factor = div(reach.get(), max(1, mul(length, 1 / LONGEST_STEP)));
    for (const [i, cell] of trial.entries()) cell.set(add(best[i], mul(factor, newton[i])));
  });
  const conditional = scene.conditional(source, type, scene.standIns(subject));
  const density = scoreDensity(scene.proposal(subject, type), conditional.scoreOf(k.loadAll(subject.peak, size)));
  k.store(subject.peak, shape.peak.proposal, log(mul(density, conditional.determinant)));
}

/** Climbs from the parameters in each subject's `peak`, or from a scattered start, and leaves the top there. */
export function climb(scene: Scene, isScattered: Int): void {
  const scattered = scene.k.toFloat(isScattered);
  scene.eachSubject((subject) => climbSubject(scene, subject, scattered));
}
