// A real subject can have a narrow mode far from the rest, where an odd mix of parameters explains every choice.
// Steps would hardly find it, and hardly leave it. So warm-up searches for such modes and proposes them directly.
import { clamped, linear, type Matrix, sum, tabulate, unpackSymmetric, type Vector } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { LANES } from "../chains/memory.ts";
import { MODE_PARTS, partSize } from "../moves/independence-proposal.ts";
import { packNormal } from "./fit-proposal.ts";
import type { Spread } from "./spread.ts";
import { MOST_USUAL_STEPS } from "./steps.ts";

// Every constant in this file was set by trial.
/** Modes with less of the subject's posterior than this are left out. It is small because a wider population can make them far larger. */
const LEAST_MASS = 1e-8;
/** A mode needs a part of its own if its density is this many times the proposal's. */
const NEGLECT = 2;
const [LEAST_SHARE, MOST_SHARE] = [0.04, 0.2];

/** A mode's part is wider than its curvature says, since such modes are often funnels. */
const MODE_WIDENING = 2;
/** A plateau has no mode to find, but the population reaches it. So in a slow fit one part covers the population, widened. */
const POPULATION_WIDENING = 2;
/** That part's share. Its proposals are seldom accepted, so it is large only for a subject who has been seen to stick. */
const [USUAL_POPULATION_SHARE, STICKY_POPULATION_SHARE] = [0.06, 0.25];

const widened = (covariance: Matrix, factor: number): Matrix => covariance.map((row) => linear.scaled(row, factor));

interface Mode {
  readonly theta: Vector;
  readonly logPosterior: number;
  readonly curvature: Matrix;
  /** By Laplace's approximation. */
  readonly logMass: number;
  readonly logProposal: number;
}

function modesFound({ layout, floats }: Chains, block: number): Mode[] {
  const { mode } = layout;
  const size = layout.roles.varying.length;
  const modes = tabulate(LANES, (lane) => {
    const values = tabulate(mode.size, (slot) => floats.mode[(block * mode.size + slot) * LANES + lane]);
    const [logPosterior, curvature] = [values[mode.logPosterior], unpackSymmetric(size, values.slice(mode.curvature))];
    const logVolume = sum(linear.cholesky(curvature).map((row, i) => Math.log(Math.sqrt(2 * Math.PI) / row[i])));
    return {
      theta: values.slice(0, size),
      logPosterior,
      curvature,
      logMass: logPosterior + logVolume,
      logProposal: values[mode.proposal],
    };
  });
  return modes.filter(({ logMass }) => Number.isFinite(logMass));
}

function isWithin({ theta, curvature }: Mode, other: Mode): boolean {
  const gap = linear.minus(other.theta, theta);
  return linear.dot(gap, linear.apply(curvature, gap)) < 2 * theta.length;
}

/** The largest first, with none inside a larger one. */
function distinct(modes: readonly Mode[]): Mode[] {
  const kept: Mode[] = [];
  for (const mode of modes.toSorted((a, b) => b.logMass - a.logMass)) {
    if (!kept.some((larger) => isWithin(larger, mode))) kept.push(mode);
  }
  return kept;
}

function neglectedParts(modes: readonly Mode[]): number[] {
  const logTotal = modes[0]?.logMass;
  const neglected = modes.filter(
    ({ logPosterior, logMass, logProposal }) =>
      logMass - logTotal > Math.log(LEAST_MASS) && !(logPosterior - logTotal - logProposal < Math.log(NEGLECT)),
  );
  const parts = neglected.map(({ theta, curvature, logMass }) => {
    const share = clamped(Math.exp(logMass - logTotal), [LEAST_SHARE, MOST_SHARE]);
    return packNormal(share, theta, widened(linear.inverse(curvature), MODE_WIDENING));
  });
  return parts
    .filter((part) => part.every(Number.isFinite))
    .slice(0, MODE_PARTS - 1)
    .flat();
}

/** Every subject must be of the given type. Searches start from where the chains are, from the modes known so far, and from so many scattered points in each lane. */
export function refitModes(chains: Chains, type: number, scatteredSearches: number, spread?: Spread): void {
  const { layout, floats, blockCount, run } = chains;
  const size = layout.roles.varying.length;
  const modesIn = (proposals: Float32Array, block: number): Float32Array => {
    const end = (block * layout.typeCount + type + 1) * layout.proposalSize;
    return proposals.subarray(end - MODE_PARTS * partSize(size), end);
  };
  let found = tabulate(blockCount, (): Mode[] => []);
  const search = (start?: (block: number, lane: number, i: number) => number): void => {
    for (let block = 0; start && block < blockCount; block++) {
      for (let at = 0; at < size * LANES; at++)
        floats.mode[block * layout.mode.size * LANES + at] = start(block, at % LANES, Math.floor(at / LANES));
    }
    run.findModes(Number(!start));
    found = found.map((modes, block) => distinct([...modes, ...modesFound(chains, block)]));
  };
  const { state, proposals } = floats;
  search((block, lane, i) => state[(block * layout.subject.size + i) * LANES + lane]);
  if (found.some((_, block) => modesIn(proposals, block)[partSize(size)] > 0))
    search((block, lane, i) => modesIn(proposals, block)[(1 + (lane % (MODE_PARTS - 1))) * partSize(size) + 1 + i]);
  for (let scattered = 0; scattered < scatteredSearches; scattered++) search();
  const [usual, sticky] = [USUAL_POPULATION_SHARE, STICKY_POPULATION_SHARE].map((share) =>
    spread
      ? packNormal(share, spread.centre, widened(spread.covariance, POPULATION_WIDENING))
      : tabulate(partSize(size), () => 0),
  );
  for (const [block, modes] of found.entries())
    modesIn(proposals, block)
      .fill(0)
      .set([...(chains.steps[block] > MOST_USUAL_STEPS ? sticky : usual), ...neglectedParts(modes)]);
}
