// Kernels that add the present draw to the sums from which warm-up learns.
import { type Expr, ex, packLower, symmetricFrom, tabulate } from "@certeq/numeric/internal";
import type { KernelContext } from "../chains/kernel-context.ts";
import { eachConditional } from "../moves/conditionals.ts";
import { partDensity } from "../moves/independence-proposal.ts";
import { merged } from "../target/problem.ts";
import { choose } from "../target/subject-prior.ts";

const { abs, add, div, ifLess, linear, mul } = ex;

export function tallySurrogates(context: KernelContext): void {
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
      const byAnchor = context.population.anchors.flatMap((share) => linear.scaled(terms.map(counted), share));
      k.addAll(block.tallies, byAnchor, t * byAnchor.length);
    }
  });
}

/** The expectation step of EM: adds z to the sums of each part of the body, by that part's responsibility for it. */
export function tallyProposals(context: KernelContext): void {
  eachConditional(context, ({ block, prior, surrogates }) => {
    const { type } = context.membership(block);
    const z = context.standardisation(prior, type, surrogates).standardise(context.theta(block));
    const densities = context
      .proposal(block, type)
      .body()
      .map((part) => partDensity(part, z));
    const total = add(...densities, 1e-36);
    const terms = [1, ...z, ...packLower(symmetricFrom(z.length, (i, j) => mul(z[i], z[j])))];
    context.k.addAll(
      block.partTallies,
      densities.flatMap((density) => linear.scaled(terms, div(density, total))),
    );
  });
}
