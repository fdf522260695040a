// The Metropolis-Hastings steps of each subject and each occasion, with the population fixed and components summed out.
import { type Expr, ex, type Int, times, type Vector } from "@certeq/numeric/internal";
import type { KernelContext } from "../chains/kernel-context.ts";
import { type Conditional, eachConditional } from "./conditionals.ts";
import type { Proposal } from "./independence-proposal.ts";
import type { Standardisation } from "./standardisation.ts";

const { add, exp, ifLess, log, mul, square, sub } = ex;

/** Set by trial: the share of steps with an independence proposal. The rest are a random walk, which can leave a mode that it misses. */
const INDEPENDENCE_SHARE = 0.85;
/** Set by trial. A random walk's step is log-uniform between these multiples of the heavy part's scale. */
const [SHORTEST_WALK, LONGEST_WALK] = [0.03, 0.7];
/** Set by trial. This share of walks changes only the noise, by this multiple, which leads out of the funnel of very consistent choices. */
const [NOISE_SHARE, NOISE_WALK] = [0.7, 0.8];

function stepBlock(context: KernelContext, conditional: Conditional, repeats: Int, isTypeFixed: Int): void {
  const { k, layout } = context;
  const { block, prior, surrogates } = conditional;
  const slot = layout.subject;
  const isNoise = layout.roles.varying.map((p) => layout.roles.all[p].role === "noise");
  const typeFixed = k.toFloat(isTypeFixed);
  const standardisationOf = (type: Expr): Standardisation => context.standardisation(prior, type, surrogates);
  /** The log-densities of a point before the likelihood: in the population, and under the independence proposal. */
  const densitiesAt = (theta: Vector<Expr>, z: Vector<Expr>, type: Expr, proposal: Proposal): Expr[] => [
    conditional.logPrior(theta, type),
    log(proposal.density(theta, z, standardisationOf(type).determinant)),
  ];

  const [firstTheta, firstType] = [context.theta(block), context.membership(block).type];
  const firstZ = standardisationOf(firstType).standardise(firstTheta);
  const cells = [...densitiesAt(firstTheta, firstZ, firstType, context.proposal(block, firstType)), ...firstZ].map(
    (value) => k.cell(value),
  );
  k.loop(times(block.steps, repeats), [], () => {
    const [theta, { type }] = [context.theta(block), context.membership(block)];
    const logLikelihood = k.load(block.state, slot.logLikelihood);
    const [logPrior, logProposal, ...z] = cells.map((cell) => cell.get());
    const uniforms = (count: number): Expr[] => k.uniforms(context.at("streams"), count);
    const [kind, which, extra, threshold] = uniforms(4);
    const ifIndependence = (fresh: Expr, walk: Expr): Expr => ifLess(kind, INDEPENDENCE_SHARE, fresh, walk);

    // An independence proposal takes either type with equal chance, unless warm-up has fixed the type.
    const newType = conditional.choosesType
      ? ifIndependence(ifLess(0, typeFixed, type, ifLess(extra, 0.5, 0, 1)), type)
      : type;
    const proposal = context.proposal(block, newType);
    const { centre, deviation, ifStandardised } = proposal.draw(ifIndependence(which, 0), uniforms);
    const stride = mul(SHORTEST_WALK, exp(mul(extra, Math.log(LONGEST_WALK / SHORTEST_WALK))));
    const strides = isNoise.map((own) =>
      isNoise.includes(true) ? ifLess(which, NOISE_SHARE, own ? NOISE_WALK : 0, stride) : stride,
    );
    const point = deviation.map((x, i) => ifIndependence(add(centre[i], x), add(z[i], mul(strides[i], x))));
    const standardisation = standardisationOf(newType);
    const newTheta = standardisation.at(point).theta.map((value, i) => ifStandardised(value, point[i]));
    const newZ = standardisation.standardise(point).map((value, i) => ifStandardised(point[i], value));
    const [newLogPrior, newLogProposal] = densitiesAt(newTheta, newZ, newType, proposal);
    // A cell is computed here, before the call, and so its many inputs need not outlive that.
    const logOdds = k.cell(add(sub(newLogPrior, logPrior), ifIndependence(sub(logProposal, newLogProposal), 0)));
    const newLogLikelihood = conditional.likelihood("logLikelihood", newTheta, newType).value;

    const logRatio = add(sub(newLogLikelihood, logLikelihood), logOdds.get());
    const ifAccepted = (yes: Expr, no: Expr): Expr => ifLess(log(threshold), logRatio, yes, no);
    const kept = (proposed: Vector<Expr>, current: Vector<Expr>): Expr[] =>
      proposed.map((value, i) => ifAccepted(value, current[i]));
    const longer = add(k.load(block.state, slot.wait), 1);
    const kinds = [ifIndependence(1, 0), ifIndependence(0, 1)];
    k.addAll(
      context.at("stepCounts"),
      kinds.flatMap((isKind) => [isKind, ifAccepted(isKind, 0)]),
    );
    k.storeAll(block.state, kept([...newTheta, newLogLikelihood], [...theta, logLikelihood]));
    k.storeAll(block.state, kept([newType], [type]), slot.type);
    const wait = ifAccepted(ifIndependence(0, longer), longer);
    k.store(block.state, slot.wait, wait);
    k.addAll(block.waits, [1, wait, square(wait)]);
    conditional.settle?.(ifAccepted, newType);
    const next = kept([newLogPrior, newLogProposal, ...newZ], [logPrior, logProposal, ...z]);
    for (const [i, cell] of cells.entries()) cell.set(next[i]);
  });
}

/** Each block takes `repeats` times its own number of steps. */
export function stepSubjects(context: KernelContext, repeats: Int, isTypeFixed: Int): void {
  const sweep = (count: Int): void =>
    eachConditional(context, (conditional) => stepBlock(context, conditional, count, isTypeFixed));
  // A subject and their occasions depend on each other, so they take turns.
  if (context.layout.hierarchy.occasions) context.k.loop(repeats, [], () => sweep(1));
  else sweep(repeats);
}
