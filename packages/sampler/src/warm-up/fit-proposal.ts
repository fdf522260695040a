// Fits each subject's proposal by EM. Kernels gather the sums; this is the maximisation step.
import {
  linear,
  type Matrix,
  type Random,
  sum,
  symmetricFrom,
  tabulate,
  unpackSymmetric,
  type Vector,
} from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { laneSums } from "../chains/memory.ts";
import { BODY_PARTS, MODE_PARTS, packPart, partSize } from "../moves/independence-proposal.ts";

// The heavy part makes this a defensive mixture (Hesterberg 1995). Every constant in this file was set by trial.
const HEAVY_SHARE = 0.15;
/** The heavy part's scale, against the spread of the subject's z. */
const HEAVY_SCALE = 1.4;

export const packNormal = (share: number, centre: Vector, covariance: Matrix): number[] =>
  packPart({ share, centre, whitening: linear.inverseOfLower(linear.cholesky(covariance)) });

/** Near the standard normal, with parts that differ in place and size so that EM can tell them apart. */
export function firstProposal(size: number, random: Random): number[] {
  const sphere = (sd: number): Matrix => linear.diagonal(tabulate(size, () => sd ** 2));
  const body = tabulate(BODY_PARTS, (p) =>
    packNormal(
      (1 - HEAVY_SHARE) / BODY_PARTS,
      tabulate(size, () => 0.4 * random.normal()),
      sphere(0.7 + p / BODY_PARTS),
    ),
  );
  return [
    ...packNormal(
      HEAVY_SHARE,
      tabulate(size, () => 0),
      sphere(HEAVY_SCALE),
    ),
    ...body.flat(),
    ...tabulate(MODE_PARTS * partSize(size), () => 0),
  ];
}

/** Each part is drawn toward a small copy of the whole, as if by this many draws. */
const PRIOR_DRAWS = 20;
const PRIOR_VARIANCE_SHARE = 0.4;
const LEAST_SHARE = 0.03;
/** Keeps the proposal of a subject who has not moved from shrinking to a point. */
const LEAST_VARIANCE = 0.05;

function momentsOf(size: number, [count, ...sums]: Vector): { count: number; centre: Vector; covariance: Matrix } {
  const averages = linear.scaled(sums, 1 / Math.max(count, 1e-9));
  const products = unpackSymmetric(size, averages.slice(size));
  return {
    count,
    centre: averages.slice(0, size),
    covariance: symmetricFrom(size, (i, j) => products[i][j] - averages[i] * averages[j]),
  };
}

/** The heavy part and the body. */
function fittedParts(size: number, sums: Vector): number[] {
  const byPart = tabulate(BODY_PARTS, (p) => sums.slice(p * partSize(size), (p + 1) * partSize(size)));
  const whole = momentsOf(
    size,
    byPart.reduce((a, b) => linear.plus(a, b)),
  );
  const spread = symmetricFrom(size, (i, j) => whole.covariance[i][j] + (i === j ? LEAST_VARIANCE : 0));
  const shares = byPart.map(([count]) => count / whole.count + LEAST_SHARE);
  const body = byPart.flatMap((own, p) => {
    const { count, centre, covariance } = momentsOf(size, own);
    const trust = count / (count + PRIOR_DRAWS);
    const blended = symmetricFrom(
      size,
      (i, j) => trust * covariance[i][j] + (1 - trust) * PRIOR_VARIANCE_SHARE * spread[i][j],
    );
    return packNormal(((1 - HEAVY_SHARE) * shares[p]) / sum(shares), centre, blended);
  });
  return [
    ...packNormal(
      HEAVY_SHARE,
      whole.centre,
      spread.map((row) => linear.scaled(row, HEAVY_SCALE ** 2)),
    ),
    ...body,
  ];
}

export function refitProposals({ layout, floats, blockCount }: Chains, type: number): void {
  const size = layout.roles.varying.length;
  const { partTallies } = floats;
  for (let block = 0; block < blockCount; block++) {
    const packed = fittedParts(size, laneSums(partTallies, block, BODY_PARTS * partSize(size)));
    if (packed.every((value) => Number.isFinite(Math.fround(value))))
      floats.proposals.set(packed, (block * layout.typeCount + type) * layout.proposalSize);
  }
  partTallies.fill(0);
}
