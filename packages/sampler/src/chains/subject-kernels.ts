// Kernels that go through the subjects once, while the population is fixed.
import { type Expr, ex, packLower, tabulate } from "@certeq/numeric/internal";
import { logSumExp } from "../target/coordinates.ts";
import { merged } from "../target/problem.ts";
import { choose } from "../target/subject-prior.ts";
import type { KernelContext } from "./kernel-context.ts";

const { abs, add, exp, ifLess, sub } = ex;

/** Stores each subject's log-likelihood, after their parameters were set from outside. */
export function refreshLikelihoods(context: KernelContext): void {
  context.eachSubject((subject) => {
    const { value } = context.likelihood(
      "logLikelihood",
      subject,
      context.theta(subject),
      context.membership(subject).type,
    );
    context.k.store(subject.state, context.layout.subject.logLikelihood, value);
  });
}

/** The Gibbs step that draws each subject's component given their parameters. */
export function drawComponents(context: KernelContext): void {
  context.eachSubject((subject) => {
    const logs = context.logDensityByComponent(subject, context.theta(subject), context.membership(subject).type);
    const shares = logs.map((own) => exp(sub(own, logSumExp(logs))));
    const [u] = context.k.uniforms(context.at("streams"), 1);
    const passed = tabulate(logs.length - 1, (c) => ifLess(u, add(...shares.slice(0, c + 1)), 0, 1));
    context.k.store(subject.state, context.layout.subject.component, add(...passed));
  });
}

/** Adds the present draw to the sums from which warm-up fits the surrogates. */
export function tallySubjects(context: KernelContext): void {
  const { k, layout } = context;
  context.eachSubject((subject) => {
    const [own, { type }] = [context.theta(subject), context.membership(subject)];
    const { value, score, information } = context.likelihood("information", subject, own, type);
    const terms = [1, ...merged(layout.roles, own, context.population.shared), ...score, ...packLower(information)];
    const health = add(abs(value), ...score.map(abs), ...information.map((row, i) => row[i]));
    for (let t = 0; t < layout.typeCount; t++) {
      const counted = (term: Expr): Expr =>
        choose(
          type,
          tabulate(layout.typeCount, (other) => (other === t ? ifLess(health, Infinity, term, 0) : 0)),
        );
      k.addAll(subject.tallies, terms.map(counted), t * layout.tally.size);
    }
  });
}
