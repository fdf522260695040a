// The target densities of the population's moves. Each leaves the log of its target in `logTarget`, relative
// to the start of the move, and the gradient in `gradient`.
import { type Expr, ex, gradient, type Int, type Variable } from "@certeq/numeric/internal";
import type { KernelContext, Subject } from "../chains/kernel-context.ts";
import { type Coordinates, coordinatesOf, type Decoded, decode, logSumExp } from "../target/coordinates.ts";
import { logPrior } from "../target/log-prior.ts";
import { merged } from "../target/problem.ts";
import { prepare, preparedValues } from "../target/subject-prior.ts";
import { normalVariates } from "./variates.ts";

const { add, ifLess, linear, mul, sub } = ex;

export function readPosition(context: KernelContext): {
  position: Variable[];
  coordinates: Coordinates<Expr>;
  decoded: Decoded;
} {
  const { hierarchy, dimension } = context.layout;
  const position = context.k.loadAll(context.at("position"), dimension);
  const coordinates = coordinatesOf<Expr>(hierarchy, position);
  return { position, coordinates, decoded: decode(hierarchy, coordinates) };
}

export function preparePopulation(context: KernelContext): void {
  context.k.storeAll(context.at("prepared"), preparedValues(prepare(readPosition(context).decoded)));
}

/** Adds the prior, and takes the subjects' gradient to the coordinates by the chain rule. */
export function addPrior(context: KernelContext): void {
  const { k } = context;
  const { position, coordinates, decoded } = readPosition(context);
  const values = preparedValues(prepare(decoded));
  const prior = logPrior(context.layout.hierarchy, coordinates, decoded);
  const throughSubjects = linear.dot(values, k.loadAll(context.at("preparedGradient"), values.length));
  k.storeAll(context.at("gradient"), gradient(add(prior, throughSubjects), position));
  k.addAll(context.at("logTarget"), [prior]);
}

/** `tangent` has the same gradient as `value`, with the likelihood replaced by its linear part. */
type Term = (subject: Subject, ifStarting: (start: Expr, later: Expr) => Expr) => { value: Expr; tangent: Expr };

function sumOverSubjects(context: KernelContext, isStart: Int, term: Term): void {
  const { k, inputs } = context;
  const starting = k.toFloat(isStart);
  const ifStarting = (start: Expr, later: Expr): Expr => ifLess(0, starting, start, later);
  const total = k.cell(0);
  const slopes = inputs.map(() => k.cell(0));
  context.eachSubject((subject) => {
    const { value, tangent } = term(subject, ifStarting);
    // Each subject adds only their own change, which keeps the sum exact enough in single precision.
    const baseline = ifStarting(value, k.load(subject.trial, context.layout.trial.baseline));
    k.store(subject.trial, context.layout.trial.baseline, baseline);
    total.add(sub(value, baseline));
    for (const [j, slope] of gradient(tangent, inputs).entries()) if (slope !== 0) slopes[j].add(slope);
  });
  k.store(context.at("logTarget"), 0, total.get());
  k.storeAll(
    context.at("preparedGradient"),
    slopes.map((slope) => slope.get()),
  );
}

/** The centred target: every subject's parameters are fixed, and components summed out. It needs no likelihood. */
export function centredTarget(context: KernelContext, isStart: Int): void {
  sumOverSubjects(context, isStart, (subject) => {
    const value = logSumExp(
      context.logDensityByComponent(subject, context.theta(subject), context.membership(subject).type),
    );
    return { value, tangent: value };
  });
}

/**
 * The target in the standardised parameters z, so that subjects move with the population, less the kinetic energy of z.
 * In the joint update z takes leapfrog steps of unit mass, of the sizes in `drift` and `kick`. With 0 in both, z and
 * its momentum stay fixed, and this is the partially non-centred target.
 */
export function standardisedTarget(context: KernelContext, isStart: Int): void {
  const { k, layout } = context;
  const size = layout.roles.varying.length;
  const [drift, kick] = [k.load(context.at("drift")), k.load(context.at("kick"))];
  sumOverSubjects(context, isStart, (subject, ifStarting) => {
    const membership = context.membership(subject);
    const standardisation = context.standardisation(
      context.subjectPrior(subject, membership),
      membership.type,
      context.surrogates(subject),
    );
    k.loop(isStart, [], () => {
      k.storeAll(subject.trial, standardisation.standardise(context.theta(subject)), layout.trial.z);
      k.storeAll(
        subject.trial,
        normalVariates(size, (count) => k.uniforms(context.at("streams"), count)),
        layout.trial.momentum,
      );
    });
    const momentum = k.loadAll(subject.trial, size, layout.trial.momentum);
    k.addAll(subject.trial, linear.scaled(momentum, ifStarting(0, drift)), layout.trial.z);
    const z = k.loadAll(subject.trial, size, layout.trial.z);
    const { theta, logDensity } = standardisation.at(z);
    const { value, score } = context.likelihood("score", subject, theta, membership.type);
    const tangent = add(logDensity, linear.dot(score, merged(layout.roles, theta, context.population.shared)));
    const kicked = linear.plus(momentum, linear.scaled(gradient(tangent, z), kick));
    k.storeAll(subject.trial, [...theta, value]);
    k.storeAll(subject.trial, kicked, layout.trial.momentum);
    const kinetic = mul(0.5, ifStarting(linear.dot(momentum, momentum), linear.dot(kicked, kicked)));
    return { value: sub(add(logDensity, value), kinetic), tangent };
  });
}

/** In the lanes where `accepted` is 1, subjects stay where `standardisedTarget` took them. */
export function keepAccepted(context: KernelContext): void {
  const { k, layout } = context;
  const accepted = k.load(context.at("accepted"));
  context.eachSubject(({ state, trial }) => {
    for (let slot = 0; slot <= layout.subject.logLikelihood; slot++)
      k.store(state, slot, ifLess(0, accepted, k.load(trial, slot), k.load(state, slot)));
  });
}
