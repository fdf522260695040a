// The Metropolis-Hastings steps of each subject, with the population standing still and components summed out.
import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  packLower,
  symmetricFrom,
  times,
  type Vector,
} from "@certeq/numeric/internal";
import type { Conditional } from "./conditional.ts";
import { logSumExp } from "./coordinates.ts";
import { drawProposal, type Proposal, partDensity, proposalDensity } from "./proposal.ts";
import type { Scene, Subject } from "./scene.ts";

const { add, div, exp, ifLess, linear, log, mul, square, sub } = ex;

/** The share of steps that propose afresh. The others walk, which gets off peaks that the proposal misses. */
const FRESH_SHARE = 0.85;
/** A walk's step is log-uniform between these multiples of the heavy proposal's size. */
const [SHORTEST_WALK, LONGEST_WALK] = [0.03, 0.7];

/** Adds the score to the sums of each part of the body, by that part's responsibility for it. */
function tallyParts(k: Kernel, subject: Subject, { body }: Proposal, score: Vector<Expr>): void {
  const densities = body.map((part) => partDensity(part, score));
  const total = add(...densities, 1e-36);
  const terms = [1, ...score, ...packLower(symmetricFrom(score.length, (i, j) => mul(score[i], score[j])))];
  k.addAll(
    subject.partTallies,
    densities.flatMap((density) => linear.scaled(terms, div(density, total))),
  );
}

function stepSubject(scene: Scene, subject: Subject, repeats: Int, isTraining: Int): void {
  const { k, shape } = scene;
  const slot = shape.subject;
  const training = k.toFloat(isTraining);
  const standIns = scene.standIns(subject);
  const conditionalOf = (type: Expr): Conditional => scene.conditional(scene.pooledSource(subject), type, standIns);
  /** The log-densities of a point before the likelihood: in the population, and under the fresh proposal. */
  const densitiesAt = (theta: Vector<Expr>, score: Vector<Expr>, type: Expr, proposal: Proposal): Expr[] => [
    logSumExp(scene.logDensityByComponent(subject, theta, type)),
    log(proposalDensity(proposal, theta, score, conditionalOf(type).determinant)),
  ];

  const [firstTheta, firstType] = [scene.theta(subject), scene.membership(subject).type];
  const firstScore = conditionalOf(firstType).scoreOf(firstTheta);
  const cells = [
    ...densitiesAt(firstTheta, firstScore, firstType, scene.proposal(subject, firstType)),
    ...firstScore,
  ].map((value) => k.cell(value));
  k.loop(times(subject.steps, repeats), [], () => {
    const [theta, { type }] = [scene.theta(subject), scene.membership(subject)];
    const logLikelihood = k.load(subject.state, slot.logLikelihood);
    const [logPrior, logProposal, ...score] = cells.map((cell) => cell.get());
    const uniforms = (count: number): Expr[] => k.uniforms(scene.at("streams"), count);
    const [kind, which, extra, threshold] = uniforms(4);
    const ifFresh = (fresh: Expr, walk: Expr): Expr => ifLess(kind, FRESH_SHARE, fresh, walk);

    // A fresh proposal takes either type with equal chance, unless one type is being trained.
    const newType = shape.typeCount === 1 ? 0 : ifFresh(ifLess(0, training, type, ifLess(extra, 0.5, 0, 1)), type);
    const proposal = scene.proposal(subject, newType);
    const { centre, deviation, ifScore } = drawProposal(proposal, ifFresh(which, 0), uniforms);
    const stride = mul(SHORTEST_WALK, exp(mul(extra, Math.log(LONGEST_WALK / SHORTEST_WALK))));
    const point = deviation.map((x, i) => ifFresh(add(centre[i], x), add(score[i], mul(stride, x))));
    const conditional = conditionalOf(newType);
    const newTheta = conditional.at(point).theta.map((value, i) => ifScore(value, point[i]));
    const newScore = conditional.scoreOf(point).map((value, i) => ifScore(point[i], value));
    const [newLogPrior, newLogProposal] = densitiesAt(newTheta, newScore, newType, proposal);
    // A cell is computed here, before the call, and so its many inputs need not outlive that.
    const logOdds = k.cell(add(sub(newLogPrior, logPrior), ifFresh(sub(logProposal, newLogProposal), 0)));
    const newLogLikelihood = scene.likelihood("logLikelihood", subject, newTheta, newType).value;

    const logRatio = add(sub(newLogLikelihood, logLikelihood), logOdds.get());
    const kept = (proposed: Vector<Expr>, current: Vector<Expr>): Expr[] =>
      proposed.map((value, i) => ifLess(log(threshold), logRatio, value, current[i]));
    k.storeAll(subject.state, kept([...newTheta, newLogLikelihood], [...theta, logLikelihood]));
    k.storeAll(subject.state, kept([newType], [type]), slot.type);
    const next = kept([newLogPrior, newLogProposal, ...newScore], [logPrior, logProposal, ...score]);
    for (const [i, cell] of cells.entries()) cell.set(next[i]);
    k.loop(isTraining, [], () => tallyParts(k, subject, scene.proposal(subject, type), next.slice(2)));
  });
  const lastScore = cells.slice(2).map((cell) => cell.get());
  k.addAll(
    subject.jumps,
    lastScore.flatMap((score, i) => [score, square(score), square(sub(score, firstScore[i]))]),
  );
}

/** Each subject takes `repeats` times their own number of steps. */
export function stepSubjects(scene: Scene, repeats: Int, isTraining: Int): void {
  scene.eachSubject((subject) => stepSubject(scene, subject, repeats, isTraining));
}
