// The density of one block given everything else. Steps and the search for modes work on any of them alike.
import {
  type Expr,
  ex,
  gradient,
  packLower,
  symmetricFrom,
  tabulate,
  triangleSize,
  unpackSymmetric,
  type Variable,
  type Vector,
} from "@certeq/numeric/internal";
import type { Block, KernelContext, LikelihoodKernel, Scoring } from "../chains/kernel-context.ts";
import { logSumExp } from "../target/coordinates.ts";
import { type Component, logDensity, occasionPriorOf } from "../target/subject-prior.ts";
import { lastingSurrogate } from "./lasting.ts";
import { inAllParameters, type Surrogate } from "./standardisation.ts";

const { add, div, ifLess, linear, sub } = ex;

export interface Conditional {
  readonly block: Block;
  /** One normal that stands for `logPrior`, and a surrogate for the likelihood in each type. Together they define z. */
  readonly prior: Component;
  readonly surrogates: readonly Surrogate<Expr>[];
  readonly choosesType: boolean;
  logPrior(theta: Vector<Expr>, type: Expr): Expr;
  /** All else that depends on the block's parameters. Its present value is in the block's state. */
  likelihood(kernel: Exclude<LikelihoodKernel, "score">, theta: Vector<Expr>, type: Expr): Scoring;
  /** Moves whatever the last call of `likelihood` took along, in the lanes that accept. */
  settle?(ifAccepted: (yes: Expr, no: Expr) => Expr, type: Expr): void;
}

function givenPopulation(context: KernelContext, subject: Block): Omit<Conditional, "surrogates" | "likelihood"> {
  return {
    block: subject,
    prior: context.pooledPrior(subject),
    choosesType: context.layout.hierarchy.types,
    logPrior: (theta, type) => logSumExp(context.logDensityByComponent(subject, theta, type)),
  };
}

function ownChoices(context: KernelContext, block: Block): Pick<Conditional, "surrogates" | "likelihood"> {
  return {
    surrogates: context.surrogates(block),
    likelihood: (kernel, theta, type) => context.likelihood(kernel, block, theta, type),
  };
}

function givenSubject(
  context: KernelContext,
  subject: Block,
  occasion: Block,
): Omit<Conditional, "surrogates" | "likelihood"> {
  const prior = occasionPriorOf(context.population, context.theta(subject), occasion.terms);
  return {
    block: occasion,
    prior,
    choosesType: false,
    logPrior: (theta) => logDensity(prior, linear.minus(theta, prior.mean)),
  };
}

/** The score and the Gauss-Newton information in the lasting preferences, of an occasion that moves with them. */
function chainRule(
  { layout: { roles }, population: { within } }: KernelContext,
  lasting: readonly Variable[],
  moved: { theta: Vector<Expr>; logDensity: Expr },
  { score, information }: Scoring,
): Expr[] {
  const { varying } = roles;
  const own = symmetricFrom(varying.length, (i, j) => information[varying[i]][varying[j]]);
  const slopes = linear.transpose(moved.theta.map((value) => gradient(value, lasting)));
  const gaps = linear.identity(varying.length).map((unit, i) => linear.minus(slopes[i], unit));
  const curvature = symmetricFrom(varying.length, (i, j) =>
    add(
      linear.dot(slopes[i], linear.apply(own, slopes[j])),
      linear.dot(gaps[i], linear.apply(within.precision, gaps[j])),
    ),
  );
  const tangent = add(
    moved.logDensity,
    linear.dot(
      moved.theta,
      varying.map((k) => score[k]),
    ),
  );
  return [...gradient(tangent, lasting), ...packLower(curvature)];
}

/**
 * A surrogate holds an occasion back, which is wrong where its likelihood has a plateau or a second mode. So some steps
 * leave it out, and shift all occasions alike. Set by trial: none for a subject with two steps, and up to half for a slow one.
 */
function surrogateWeight(context: KernelContext, subject: Block): Expr {
  const [u] = context.k.uniforms(context.at("streams"), 1);
  return ifLess(u, sub(0.5, div(1, context.k.toFloat(subject.steps))), 0, 1);
}

/**
 * A subject's occasions keep their z, and so move with the lasting preferences. Their choices, with the change in their
 * densities in z, then play the part of the subject's likelihood. As sd_within nears 0 this becomes a subject without occasions.
 */
function throughOccasions(
  context: KernelContext,
  subject: Block,
): Pick<Conditional, "surrogates" | "likelihood" | "settle"> {
  const { k, layout } = context;
  const size = layout.roles.varying.length;
  const slot = layout.subject;
  const sumLikelihoods = (): void => {
    const [total] = context.sumOverOccasions(subject, 1, (occasion) => [k.load(occasion.state, slot.logLikelihood)]);
    k.store(subject.state, slot.logLikelihood, total);
  };
  sumLikelihoods();
  return {
    surrogates: tabulate(layout.typeCount, (type) => lastingSurrogate(context, subject, type).surrogate),
    likelihood(kernel, theta, type) {
      const [lasting, lastingNow, typeNow] = [
        context.asVariables(theta),
        context.theta(subject),
        context.membership(subject).type,
      ];
      const derivatives = kernel === "information" ? size + triangleSize(size) : 0;
      // A search for a mode needs the same function at each of its steps.
      const weight = derivatives ? 1 : surrogateWeight(context, subject);
      const [value, ...sums] = context.sumOverOccasions(subject, 1 + derivatives, (occasion) => {
        const now = context.occasionStandardisation(occasion, lastingNow, typeNow, weight);
        const z = now.standardise(context.theta(occasion));
        const moved = context.occasionStandardisation(occasion, lasting, type, weight).at(z);
        const [change] = context.asVariables([sub(moved.logDensity, now.at(z).logDensity)]);
        const scoring = context.likelihood(kernel, occasion, moved.theta, type);
        k.storeAll(occasion.trial, [...moved.theta, scoring.value]);
        return [add(change, scoring.value), ...(derivatives ? chainRule(context, lasting, moved, scoring) : [])];
      });
      if (!derivatives) return { value, score: [], information: [] };
      const own = { slope: sums.slice(0, size), curvature: unpackSymmetric<Expr>(size, sums.slice(size)) };
      const { slope, curvature } = inAllParameters(layout.roles, own);
      return { value, score: slope, information: curvature };
    },
    settle(ifAccepted, type) {
      context.eachOccasion(subject, (occasion) => {
        context.keepTrial(occasion, ifAccepted);
        k.store(occasion.state, slot.type, ifAccepted(type, context.membership(occasion).type));
      });
      sumLikelihoods();
    },
  };
}

/** Goes through the subjects: first each one's occasions, and then the subject. */
export function eachConditional(context: KernelContext, body: (conditional: Conditional) => void): void {
  context.eachSubject((subject) => {
    context.eachOccasion(subject, (occasion) =>
      body({ ...givenSubject(context, subject, occasion), ...ownChoices(context, occasion) }),
    );
    const below = context.layout.hierarchy.occasions ? throughOccasions : ownChoices;
    body({ ...givenPopulation(context, subject), ...below(context, subject) });
  });
}
