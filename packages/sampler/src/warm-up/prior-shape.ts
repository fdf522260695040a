// Where the prior lies and how narrow it is, in each coordinate. Chains that began hundreds of its sds away, or with a mass
// that took no notice of it, would have every path refused.
import { tabulate } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { LANES } from "../chains/memory.ts";

/** Modes are sought within so much of 0, by so many bisections. */
const [WIDEST, BISECTIONS] = [128, 30];
/** A start may be so many sds from the prior's mode. One that is further is brought in by this factor, so many times at most. */
const [MOST_SDS, SHRINKING, MOST_SHRINKINGS] = [4, 0.7, 60];
const DIFFERENCE = 0.01;

/** Of the log-prior at the chains' position, by coordinate and lane. The next call overwrites it. */
function priorGradient({ floats, run }: Chains): Float32Array {
  floats.preparedGradient.fill(0);
  run.addPrior();
  return floats.gradient;
}

/** In the first lane, with this one coordinate changed. */
function slopeAt(chains: Chains, slot: number, value: number): number {
  const { position } = chains.floats;
  const before = position[slot * LANES];
  position[slot * LANES] = value;
  const slope = priorGradient(chains)[slot * LANES];
  position[slot * LANES] = before;
  return slope;
}

export function priorModes(chains: Chains): number[] {
  return tabulate(chains.layout.dimension, (slot) => {
    let mode = 0;
    for (let made = 1; made <= BISECTIONS; made++) {
      const slope = slopeAt(chains, slot, mode);
      // Single precision overflows only far from 0.
      mode += (Math.sign(Number.isNaN(slope) ? -mode : slope) * WIDEST) / 2 ** made;
    }
    return mode;
  });
}

export function bringWithinPrior(chains: Chains, modes: readonly number[]): void {
  const { position } = chains.floats;
  for (let made = 0, hasMoved = true; hasMoved && made < MOST_SHRINKINGS; made++) {
    hasMoved = false;
    for (const [at, slope] of priorGradient(chains).entries()) {
      const gap = position[at] - modes[Math.floor(at / LANES)];
      // Under a normal prior, this product is the square of the distance in sds.
      if (Math.abs(slope * gap) <= MOST_SDS ** 2) continue;
      position[at] -= (1 - SHRINKING) * gap;
      hasMoved = true;
    }
  }
  chains.run.prepare();
}

/** Where the first lane is. */
export function priorCurvatures(chains: Chains): number[] {
  return tabulate(chains.layout.dimension, (slot) => {
    const value = chains.floats.position[slot * LANES];
    const fall = slopeAt(chains, slot, value - DIFFERENCE) - slopeAt(chains, slot, value + DIFFERENCE);
    return Number.isFinite(fall) ? Math.max(0, fall / (2 * DIFFERENCE)) : 0;
  });
}
