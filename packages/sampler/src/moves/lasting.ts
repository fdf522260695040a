// What a subject's occasions say of their lasting preferences: roughly through their surrogates, or exactly through their parameters.
import {
  type Expr,
  ex,
  packLower,
  triangleSize,
  unpackSymmetric,
  type Variable,
  type Vector,
} from "@certeq/numeric/internal";
import type { Block, KernelContext } from "../chains/kernel-context.ts";
import { logDensity, occasionPriorOf } from "../target/subject-prior.ts";
import { inAllParameters, type Standardisation, type Surrogate } from "./standardisation.ts";
import { normalVariates } from "./variates.ts";

const { add, div, linear, mul } = ex;

/** One occasion's part of the subject's surrogate: the slope, and then the lower triangle of the curvature. */
export function surrogateTerms(context: KernelContext, occasion: Block, type: Expr): Expr[] {
  const origin = context.population.within.mean;
  const { slope, curvature } = context.occasionStandardisation(occasion, origin, type).integrated();
  return [...slope, ...packLower(curvature)];
}

/** The surrogate for lasting preferences, with the occasions' parameters integrated out, and the sums that it is made of. */
export function lastingSurrogate(
  context: KernelContext,
  subject: Block,
  type: Expr,
): { surrogate: Surrogate<Expr>; sums: Variable[] } {
  const { roles } = context.layout;
  const size = roles.varying.length;
  const sums = context.sumOverOccasions(subject, size + triangleSize(size), (occasion) =>
    surrogateTerms(context, occasion, type),
  );
  const own = { slope: sums.slice(0, size), curvature: unpackSymmetric<Expr>(size, sums.slice(size)) };
  return { surrogate: inAllParameters(roles, own), sums };
}

/**
 * Given the occasions' parameters, lasting preferences are exactly normal, and depend only on the occasions' average.
 * The density of the occasions with them integrated out is `logDensityByComponent` plus each `logDensityAboutAverage`.
 */
export class LastingGivenOccasions {
  readonly #context: KernelContext;
  readonly #subject: Block;
  readonly #average: Vector<Expr>;
  /** Of the average about the lasting preferences. */
  readonly #precision: Expr[][];

  constructor(context: KernelContext, subject: Block) {
    const count = context.occasionCount(subject);
    const { precision } = context.population.within;
    const totals = context.sumOverOccasions(subject, precision.length, (occasion) => context.theta(occasion));
    this.#context = context;
    this.#subject = subject;
    this.#average = totals.map((total) => div(total, count));
    this.#precision = precision.map((row) => row.map((entry) => mul(entry, count)));
  }

  logDensityAboutAverage(occasion: Block): Expr {
    const prior = occasionPriorOf(this.#context.population, this.#average, occasion.terms);
    return logDensity(prior, linear.minus(this.#context.theta(occasion), prior.mean));
  }

  /** The integral of a normal is its height at the mode, where z is 0, over its determinant. */
  logDensityByComponent(): Expr[] {
    const ofAverage = { mean: this.#average, precision: this.#precision, logWeight: 0 };
    return this.#context.population.components.map((_, component) => {
      const mode = this.#standardisation(component).at(this.#average.map(() => 0));
      return add(mode.logDensity, logDensity(ofAverage, linear.minus(mode.theta, this.#average)));
    });
  }

  draw(component: Expr): Expr[] {
    const context = this.#context;
    const z = normalVariates(this.#average.length, (count) => context.k.uniforms(context.at("streams"), count));
    return this.#standardisation(component).at(z).theta;
  }

  #standardisation(component: Expr): Standardisation {
    const [context, subject] = [this.#context, this.#subject];
    const exact = { slope: linear.apply(this.#precision, this.#average), curvature: this.#precision };
    const prior = context.subjectPrior(subject, { component, type: context.membership(subject).type });
    return context.standardisation(prior, 0, [inAllParameters(context.layout.roles, exact)]);
  }
}
