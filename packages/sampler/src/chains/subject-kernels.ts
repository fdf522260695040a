// Kernels that go through the subjects once, while the population is fixed.
import { type Expr, ex, packLower, tabulate, type Vector } from "@certeq/numeric/internal";
import { LastingGivenOccasions } from "../moves/lasting.ts";
import { logSumExp } from "../target/coordinates.ts";
import { merged } from "../target/problem.ts";
import { choose } from "../target/subject-prior.ts";
import type { Block, KernelContext } from "./kernel-context.ts";

const { abs, add, exp, ifLess, sub } = ex;

/** Stores the log-likelihood of each table, after the parameters were set from outside. */
export function refreshLikelihoods(context: KernelContext): void {
  context.eachWithTable((block) => {
    const { value } = context.likelihood("logLikelihood", block, context.theta(block), context.membership(block).type);
    context.k.store(block.state, context.layout.subject.logLikelihood, value);
  });
}

function drawComponent(context: KernelContext, subject: Block, logs: Vector<Expr>): void {
  if (logs.length === 1) return;
  const shares = logs.map((own) => exp(sub(own, logSumExp(logs))));
  const [u] = context.k.uniforms(context.at("streams"), 1);
  const passed = tabulate(logs.length - 1, (c) => ifLess(u, add(...shares.slice(0, c + 1)), 0, 1));
  context.k.store(subject.state, context.layout.subject.component, add(...passed));
}

/** The Gibbs step that draws what the centred update sums out: each subject's component, and their lasting preferences. */
export function drawSummedOut(context: KernelContext): void {
  const { components, occasions } = context.layout.hierarchy;
  if (components === 1 && !occasions) return;
  context.eachSubject((subject) => {
    const { type } = context.membership(subject);
    const lasting = occasions ? new LastingGivenOccasions(context, subject) : undefined;
    const logs =
      lasting?.logDensityByComponent() ?? context.logDensityByComponent(subject, context.theta(subject), type);
    drawComponent(context, subject, logs);
    if (lasting) context.k.storeAll(subject.state, lasting.draw(context.membership(subject).component));
  });
}

/** Adds the present draw to the sums from which warm-up fits the surrogates. */
export function tallySubjects(context: KernelContext): void {
  const { k, layout } = context;
  context.eachWithTable((block) => {
    const [own, { type }] = [context.theta(block), context.membership(block)];
    const { value, score, information } = context.likelihood("information", block, own, type);
    const terms = [1, ...merged(layout.roles, own, context.population.shared), ...score, ...packLower(information)];
    const health = add(abs(value), ...score.map(abs), ...information.map((row, i) => row[i]));
    for (let t = 0; t < layout.typeCount; t++) {
      const counted = (term: Expr): Expr =>
        choose(
          type,
          tabulate(layout.typeCount, (other) => (other === t ? ifLess(health, Infinity, term, 0) : 0)),
        );
      k.addAll(block.tallies, terms.map(counted), t * layout.tally.size);
    }
  });
}
