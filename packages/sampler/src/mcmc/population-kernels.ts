// Kernels behind the two moves of the population. Each move leaves the log of its target in `logTarget`, relative
// to the start of the move, and the gradient in `gradient`.
import { type Expr, ex, gradient, type Int, type Variable } from "@certeq/numeric";
import { prepare, preparedValues } from "./conditional.ts";
import { type Coordinates, coordinatesOf, type Decoded, decode, logSumExp } from "./coordinates.ts";
import { logPrior } from "./log-prior.ts";
import { merged } from "./problem.ts";
import type { Scene, Subject } from "./scene.ts";

const { add, ifLess, linear, sub } = ex;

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

/** The target with every subject's standard score held, so that subjects move with the population. */
export function carrySubjects(scene: Scene, isStart: Int): void {
  const { k, shape } = scene;
  sumOverSubjects(scene, isStart, (subject, ifStarting) => {
    const membership = scene.membership(subject);
    const conditional = scene.conditional(scene.source(subject, membership), membership.type, scene.standIns(subject));
    const held = conditional
      .scoreOf(scene.theta(subject))
      .map((score, i) => ifStarting(score, k.load(subject.trial, shape.trial.score + i)));
    k.storeAll(subject.trial, held, shape.trial.score);
    // Read back, the scores are constants to the gradient.
    const { theta, logDensity } = conditional.at(k.loadAll(subject.trial, held.length, shape.trial.score));
    const { value, score } = scene.likelihood("score", subject, theta, membership.type);
    k.storeAll(subject.trial, [...theta, value]);
    return {
      value: add(logDensity, value),
      tangent: add(logDensity, linear.dot(score, merged(shape.roles, theta, scene.population.shared))),
    };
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
