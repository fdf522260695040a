// A real subject can have a narrow mode far from the rest, where an odd mix of parameters explains every choice.
// Steps would hardly find it, and hardly leave it. So warm-up searches for such modes and proposes them directly.
import { linear, type Matrix, sum, tabulate, unpackSymmetric, type Vector } from "@certeq/numeric/internal";
import type { ChainState } from "./chain-state.ts";
import type { Chains } from "./chains.ts";
import { LANES } from "./memory.ts";
import { PEAK_PARTS, packPart, partSize } from "./proposal.ts";

/** Each gives a start in every lane. */
const CLIMBS = 8;
/** Modes with less of the subject's posterior than this are left out. It is small because a wider population can make them far larger. */
const LEAST_MASS = 1e-8;
/** A mode needs a part of its own if its density is this many times the proposal's. */
const NEGLECT = 2;
const [LEAST_SHARE, MOST_SHARE] = [0.04, 0.2];

interface Peak {
  readonly theta: Vector;
  readonly height: number;
  readonly curvature: Matrix;
  /** By Laplace's approximation. */
  readonly logMass: number;
  readonly logProposal: number;
}

function peaksFound({ shape, floats }: Chains, subject: number): Peak[] {
  const { peak } = shape;
  const size = shape.roles.varying.length;
  const peaks = tabulate(LANES, (lane) => {
    const values = tabulate(peak.size, (slot) => floats.peak[(subject * peak.size + slot) * LANES + lane]);
    const [height, curvature] = [values[peak.height], unpackSymmetric(size, values.slice(peak.curvature))];
    const logVolume = sum(linear.cholesky(curvature).map((row, i) => Math.log(Math.sqrt(2 * Math.PI) / row[i])));
    return {
      theta: values.slice(0, size),
      height,
      curvature,
      logMass: height + logVolume,
      logProposal: values[peak.proposal],
    };
  });
  return peaks.filter(({ logMass }) => Number.isFinite(logMass));
}

function isWithin({ theta, curvature }: Peak, other: Peak): boolean {
  const gap = linear.minus(other.theta, theta);
  return linear.dot(gap, linear.apply(curvature, gap)) < 2 * theta.length;
}

/** The largest first, with none inside a larger one. */
function distinct(peaks: readonly Peak[]): Peak[] {
  const kept: Peak[] = [];
  for (const peak of peaks.toSorted((a, b) => b.logMass - a.logMass)) {
    if (!kept.some((larger) => isWithin(larger, peak))) kept.push(peak);
  }
  return kept;
}

function neglectedParts(peaks: readonly Peak[]): number[] {
  const logTotal = peaks[0]?.logMass;
  const neglected = peaks.filter(
    ({ height, logMass, logProposal }) =>
      logMass - logTotal > Math.log(LEAST_MASS) && !(height - logTotal - logProposal < Math.log(NEGLECT)),
  );
  const parts = neglected.map(({ theta, curvature, logMass }) => {
    const share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, Math.exp(logMass - logTotal)));
    return packPart({
      share,
      centre: theta,
      whitening: linear.inverseOfLower(linear.cholesky(linear.inverse(curvature))),
    });
  });
  return parts
    .filter((part) => part.every(Number.isFinite))
    .slice(0, PEAK_PARTS)
    .flat();
}

/** Every subject must be of the given type. Climbs start from what these chains and their neighbours know, and at random. */
export function refitPeaks(chains: Chains, type: number, neighbour?: ChainState): void {
  const { shape, floats, subjectCount, run } = chains;
  const size = shape.roles.varying.length;
  const peaksIn = (proposals: Float32Array, subject: number): Float32Array => {
    const end = (subject * shape.typeCount + type + 1) * shape.proposalSize;
    return proposals.subarray(end - PEAK_PARTS * partSize(size), end);
  };
  let found = tabulate(subjectCount, (): Peak[] => []);
  const climb = (start?: (subject: number, lane: number, i: number) => number): void => {
    for (let subject = 0; start && subject < subjectCount; subject++) {
      for (let at = 0; at < size * LANES; at++)
        floats.peak[subject * shape.peak.size * LANES + at] = start(subject, at % LANES, Math.floor(at / LANES));
    }
    run.climb(Number(!start));
    found = found.map((peaks, subject) => distinct([...peaks, ...peaksFound(chains, subject)]));
  };
  for (const { state, proposals } of neighbour ? [floats, neighbour] : [floats]) {
    climb((subject, lane, i) => state[(subject * shape.subject.size + i) * LANES + lane]);
    climb((subject, lane, i) => peaksIn(proposals, subject)[(lane % PEAK_PARTS) * partSize(size) + 1 + i]);
  }
  for (let scattered = 0; scattered < CLIMBS; scattered++) climb();
  for (const [subject, peaks] of found.entries()) peaksIn(floats.proposals, subject).fill(0).set(neglectedParts(peaks));
}
