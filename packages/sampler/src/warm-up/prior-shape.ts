// Where the prior lies and how narrow it is, in each coordinate. Chains that began hundreds of its sds away, or with a mass
// that took no notice of it, would have every path refused.
import { tabulate } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { LANES } from "../chains/memory.ts";
import { coordinatesOf } from "../target/coordinates.ts";

/** Modes are sought within so much of 0, by so many bisections. */
const [WIDEST, BISECTIONS] = [128, 30];
/** A start may be so many sds from the prior's mode. */
const MOST_SDS = 4;
/** Roughly the precision that one subject adds: to the coordinate of an sd, and to any other. */
const [PRECISION_OF_SD, PRECISION] = [0.04, 4];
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

function precisionsOfData({ layout: { hierarchy, dimension }, subjectCount }: Chains): number[] {
  const slots = tabulate(dimension, (slot) => slot);
  const { components, sdWithin } = coordinatesOf(hierarchy, slots);
  const sds = new Set([...components.flatMap(({ sd }) => sd), ...sdWithin]);
  return slots.map((slot) => subjectCount * (sds.has(slot) ? PRECISION_OF_SD : PRECISION));
}

/** Moves each coordinate toward the prior's mode, until it is near enough or the data would pull it back as hard. */
export function bringWithinPrior(chains: Chains, modes: readonly number[]): void {
  const { position } = chains.floats;
  const [start, precisions] = [position.slice(), precisionsOfData(chains)];
  const modeAt = (at: number): number => modes[Math.floor(at / LANES)];
  const isNear = (slope: number, at: number): boolean =>
    // Under a normal prior, this product is the square of the distance in sds.
    Math.abs(slope * (position[at] - modeAt(at))) <= MOST_SDS ** 2 ||
    Math.abs(slope) <= precisions[Math.floor(at / LANES)] * Math.abs(position[at] - start[at]);
  const far = [...priorGradient(chains).entries()].flatMap(([at, slope]) => (isNear(slope, at) ? [] : [at]));
  for (let made = 1; made <= BISECTIONS && far.length > 0; made++) {
    const slopes = priorGradient(chains);
    for (const at of far) position[at] += ((isNear(slopes[at], at) ? -1 : 1) * (modeAt(at) - start[at])) / 2 ** made;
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
