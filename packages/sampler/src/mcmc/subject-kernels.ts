// Kernels that update subjects, or watch them, while the population stands still.
import { type Expr, ex, packLower, symmetricFrom, tabulate, type Vector } from "@certeq/numeric";
import { choose, logDensity, type Membership, sourceOf } from "./conditional.ts";
import { logSumExp } from "./coordinates.ts";
import { merged } from "./problem.ts";
import type { Scene, Subject } from "./scene.ts";

const { abs, add, div, exp, ifLess, linear, log, mul, neg, square, sub } = ex;

/** Scores are proposed from a logistic law, whose tails are heavier than any normal population's. */
const LOGISTIC_SCALE = 0.6;
/** The share of steps that propose afresh. The others walk, which gets off peaks that the stand-in misses. */
const FRESH_SHARE = 0.75;
/** A walk's step is log-uniform between these multiples of a fresh proposal's size. */
const [SHORTEST_WALK, LONGEST_WALK] = [0.15, 2.5];
/** The share of fresh proposals that also try another type or component. */
const SWITCH_SHARE = 0.5;

function logLogisticDensity(scores: Vector<Expr>): Expr {
  const sizes = scores.map((score) => mul(abs(score), 1 / LOGISTIC_SCALE));
  return neg(add(...sizes, mul(2, log(mul(...sizes.map((size) => add(1, exp(neg(size)))))))));
}

/** One of the other `count - 1` positions, each equally likely, for a uniform `u`. */
function another(current: Expr, count: number, u: Expr): Expr {
  const rank = add(...tabulate(count - 2, (k) => ifLess(u, (k + 1) / (count - 1), 0, 1)));
  return count === 1 ? 0 : ifLess(rank, current, rank, add(rank, 1));
}

/** Symmetric: the way back is as likely. */
function proposeMembership(
  { shape: { hierarchy, typeCount } }: Scene,
  current: Membership,
  kind: Expr,
  u: Expr,
): Membership {
  const switching = FRESH_SHARE * SWITCH_SHARE;
  const boundary = hierarchy.components === 1 ? 0 : typeCount === 1 ? switching : switching / 2;
  return {
    component: ifLess(kind, boundary, another(current.component, hierarchy.components, u), current.component),
    type: ifLess(
      kind,
      boundary,
      current.type,
      ifLess(kind, switching, another(current.type, typeCount, u), current.type),
    ),
  };
}

/** The subject's own number of Metropolis-Hastings steps, all exact. */
function stepSubject(scene: Scene, subject: Subject): void {
  const { k, shape } = scene;
  const size = shape.roles.varying.length;
  const conditionalOf = scene.conditionals(subject);
  const before = scene.theta(subject);
  k.loop(subject.steps, [], () => {
    const [theta, membership] = [scene.theta(subject), scene.membership(subject)];
    const logLikelihood = k.load(subject.state, shape.subject.logLikelihood);
    const [kind, extra, threshold, ...us] = k.uniforms(scene.at("streams"), 3 + size);
    const ifFresh = (fresh: Expr, walk: Expr): Expr => ifLess(kind, FRESH_SHARE, fresh, walk);

    const here = conditionalOf(membership);
    const score = here.scoreOf(theta);
    const noise = us.map((u) => mul(LOGISTIC_SCALE, log(div(u, sub(1, u)))));
    const stride = mul(SHORTEST_WALK, exp(mul(extra, Math.log(LONGEST_WALK / SHORTEST_WALK))));
    const newMembership = proposeMembership(scene, membership, kind, extra);
    const proposal = conditionalOf(newMembership).at(noise.map((x, i) => ifFresh(x, add(score[i], mul(stride, x)))));
    const newLogLikelihood = scene.likelihood("logLikelihood", subject, proposal.theta, newMembership.type).value;

    const logNoiseDensity = log(mul(...us.map((u) => mul(u, sub(1, u)))));
    const logRatio = add(
      sub(newLogLikelihood, logLikelihood),
      sub(proposal.logDensity, here.logDensityAt(theta)),
      ifFresh(sub(logLogisticDensity(score), logNoiseDensity), 0),
    );
    const current = [...theta, logLikelihood, membership.component, membership.type];
    const proposed = [...proposal.theta, newLogLikelihood, newMembership.component, newMembership.type];
    k.storeAll(
      subject.state,
      proposed.map((value, slot) => ifLess(log(threshold), logRatio, value, current[slot])),
    );
  });
  k.addAll(subject.tallies, linear.minus(scene.theta(subject), before).map(square), shape.typeCount * shape.tally.size);
}

export const stepSubjects = (scene: Scene): void => scene.eachSubject((subject) => stepSubject(scene, subject));

/** Stores each subject's log-likelihood, after their parameters were set from outside. */
export function refreshLikelihoods(scene: Scene): void {
  scene.eachSubject((subject) => {
    const { value } = scene.likelihood("logLikelihood", subject, scene.theta(subject), scene.membership(subject).type);
    scene.k.store(subject.state, scene.shape.subject.logLikelihood, value);
  });
}

/** The subject's joint log-density with each component. */
export function logDensityByComponent(scene: Scene, subject: Subject): Expr[] {
  const [theta, { type }] = [scene.theta(subject), scene.membership(subject)];
  return scene.population.components.map((_, component) => {
    const source = sourceOf(scene.population, { component, type }, subject.covariates);
    return logDensity(source, linear.minus(theta, source.mean));
  });
}

/** Draws each subject's component given their parameters. */
export function drawComponents(scene: Scene): void {
  scene.eachSubject((subject) => {
    const logs = logDensityByComponent(scene, subject);
    const shares = logs.map((own) => exp(sub(own, logSumExp(logs))));
    const [u] = scene.k.uniforms(scene.at("streams"), 1);
    const passed = tabulate(logs.length - 1, (c) => ifLess(u, add(...shares.slice(0, c + 1)), 0, 1));
    scene.k.store(subject.state, scene.shape.subject.component, add(...passed));
  });
}

/** Adds the present draw to the sums from which warm-up fits the stand-ins. Sums are about the typical values. */
export function tallySubjects(scene: Scene): void {
  const { k, shape } = scene;
  scene.eachSubject((subject) => {
    const [own, { type }] = [scene.theta(subject), scene.membership(subject)];
    const { value, score, information } = scene.likelihood("information", subject, own, type);
    const theta = linear.minus(merged(shape.roles, own, scene.population.shared), shape.hierarchy.centres);
    const terms = [
      1,
      ...theta,
      ...score,
      ...packLower(symmetricFrom(theta.length, (i, j) => mul(theta[i], theta[j]))),
      ...score.flatMap((slope) => linear.scaled(theta, slope)),
      ...packLower(information),
    ];
    const health = add(abs(value), ...score.map(abs), ...information.map((row, i) => row[i]));
    for (let t = 0; t < shape.typeCount; t++) {
      const counted = (term: Expr): Expr =>
        choose(
          type,
          tabulate(shape.typeCount, (other) => (other === t ? ifLess(health, Infinity, term, 0) : 0)),
        );
      k.addAll(subject.tallies, terms.map(counted), t * shape.tally.size);
    }
  });
}
