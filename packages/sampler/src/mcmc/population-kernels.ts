// Kernels behind the moves of the population. Each move leaves the log of its target in `logTarget`, relative
// to the start of the move, and the gradient in `gradient`.
import { type Expr, ex, gradient, type Int, type Variable } from "@certeq/numeric/internal";
import { prepare, preparedValues } from "./conditional.ts";
import { type Coordinates, coordinatesOf, type Decoded, decode, logSumExp } from "./coordinates.ts";
import { logPrior } from "./log-prior.ts";
import { merged } from "./problem.ts";
import type { Scene, Subject } from "./scene.ts";
import { normalVariates } from "./variates.ts";

const { add, ifLess, linear, mul, sub } = ex;

export function readPosition(scene: Scene): { position: Variable[]; coordinates: Coordinates<Expr>; decoded: Decoded } {
  const { hierarchy, dimension } = scene.shape;
  const position = scene.k.loadAll(scene.at("position"), dimension);
  const coordinates = coordinatesOf<Expr>(hierarchy, position);
  return { position, coordinates, decoded: decode(hierarchy, coordinates) };
}

export function preparePopulation(scene: Scene): void {
  scene.k.storeAll(scene.at("prepared"), preparedValues(prepare(readPosition(scene).decoded)));
}

/** Adds the prior, and carries the subjects' gradient back to the coordinates. */
export function addPrior(scene: Scene): void {
  const { k } = scene;
  const { position, coordinates, decoded } = readPosition(scene);
  const values = preparedValues(prepare(decoded));
  const prior = logPrior(scene.shape.hierarchy, coordinates, decoded);
  const throughSubjects = linear.dot(values, k.loadAll(scene.at("preparedGradient"), values.length));
  k.storeAll(scene.at("gradient"), gradient(add(prior, throughSubjects), position));
  k.addAll(scene.at("logTarget"), [prior]);
}

/** `tangent` has the same gradient as `value`, with the likelihood replaced by its linear part. */
type Term = (subject: Subject, ifStarting: (start: Expr, later: Expr) => Expr) => { value: Expr; tangent: Expr };

function sumOverSubjects(scene: Scene, isStart: Int, term: Term): void {
  const { k, inputs } = scene;
  const starting = k.toFloat(isStart);
  const ifStarting = (start: Expr, later: Expr): Expr => ifLess(0, starting, start, later);
  const total = k.cell(0);
  const slopes = inputs.map(() => k.cell(0));
  scene.eachSubject((subject) => {
    const { value, tangent } = term(subject, ifStarting);
    // Each subject adds only their own change, which keeps the sum exact enough in single precision.
    const baseline = ifStarting(value, k.load(subject.trial, scene.shape.trial.baseline));
    k.store(subject.trial, scene.shape.trial.baseline, baseline);
    total.add(sub(value, baseline));
    for (const [j, slope] of gradient(tangent, inputs).entries()) if (slope !== 0) slopes[j].add(slope);
  });
  k.store(scene.at("logTarget"), 0, total.get());
  k.storeAll(
    scene.at("preparedGradient"),
    slopes.map((slope) => slope.get()),
  );
}

/** The target with every subject's parameters held, and components summed out. It needs no likelihood. */
export function holdSubjects(scene: Scene, isStart: Int): void {
  sumOverSubjects(scene, isStart, (subject) => {
    const value = logSumExp(scene.logDensityByComponent(subject, scene.theta(subject), scene.membership(subject).type));
    return { value, tangent: value };
  });
}

/**
 * The target in the subjects' standard scores, so that subjects move with the population. The scores take their own
 * leapfrog steps, of unit mass, as the regions `drift` and `kick` say; with 0 in both they are held.
 */
export function carrySubjects(scene: Scene, isStart: Int): void {
  const { k, shape } = scene;
  const size = shape.roles.varying.length;
  const [drift, kick] = [k.load(scene.at("drift")), k.load(scene.at("kick"))];
  sumOverSubjects(scene, isStart, (subject, ifStarting) => {
    const membership = scene.membership(subject);
    const conditional = scene.conditional(scene.source(subject, membership), membership.type, scene.standIns(subject));
    k.loop(isStart, [], () => {
      k.storeAll(subject.trial, conditional.scoreOf(scene.theta(subject)), shape.trial.score);
      k.storeAll(
        subject.trial,
        normalVariates(size, (count) => k.uniforms(scene.at("streams"), count)),
        shape.trial.momentum,
      );
    });
    const momentum = k.loadAll(subject.trial, size, shape.trial.momentum);
    k.addAll(subject.trial, linear.scaled(momentum, ifStarting(0, drift)), shape.trial.score);
    const scores = k.loadAll(subject.trial, size, shape.trial.score);
    const { theta, logDensity } = conditional.at(scores);
    const { value, score } = scene.likelihood("score", subject, theta, membership.type);
    const tangent = add(logDensity, linear.dot(score, merged(shape.roles, theta, scene.population.shared)));
    const kicked = linear.plus(momentum, linear.scaled(gradient(tangent, scores), kick));
    k.storeAll(subject.trial, [...theta, value]);
    k.storeAll(subject.trial, kicked, shape.trial.momentum);
    const kinetic = mul(0.5, ifStarting(linear.dot(momentum, momentum), linear.dot(kicked, kicked)));
    return { value: sub(add(logDensity, value), kinetic), tangent };
  });
}

/** In the lanes where `accepted` is 1, subjects stay where `carrySubjects` took them. */
export function keepCarried(scene: Scene): void {
  const { k, shape } = scene;
  const accepted = k.load(scene.at("accepted"));
  scene.eachSubject(({ state, trial }) => {
    for (let slot = 0; slot <= shape.subject.logLikelihood; slot++)
      k.store(state, slot, ifLess(0, accepted, k.load(trial, slot), k.load(state, slot)));
  });
}
