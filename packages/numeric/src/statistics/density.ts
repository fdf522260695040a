import { standardDeviation } from "./moments.ts";
import { hdiOfSorted, quantileOfSorted } from "./quantiles.ts";

const GRID = 128;
/** The kernel is cut off this many bandwidths from its centre. */
const REACH = 4;
/** Evenly spaced order statistics stand for a larger sample, with next to no loss. */
const MOST_BINNED = 1000;

/** A curve on an even grid. */
export interface Density {
  x: Float64Array;
  y: Float64Array;
}

/** Silverman's rule. It is 0 when most of the values are equal. */
function bandwidthOf(sorted: ArrayLike<number>, sd: number): number {
  const interquartile = quantileOfSorted(sorted, 0.75) - quantileOfSorted(sorted, 0.25);
  return 0.9 * Math.min(sd || Infinity, interquartile / 1.34) * sorted.length ** -0.2;
}

/** Shares each value between its two nearest grid points, and then smooths the grid with a normal kernel. */
function smooth(sorted: ArrayLike<number>, from: number, step: number, bandwidth: number): Float64Array {
  const reach = Math.min(Math.ceil((REACH * bandwidth) / step), 4 * GRID);
  const bins = new Float64Array(GRID + 2 * reach + 1);
  const perStep = 1 / step;
  const stride = Math.ceil(sorted.length / MOST_BINNED);
  for (let i = stride >> 1; i < sorted.length; i += stride) {
    const place = (sorted[i] - from) * perStep + reach;
    if (!(place >= 0 && place < bins.length - 1)) continue;
    const bin = place | 0;
    bins[bin] += 1 - (place - bin);
    bins[bin + 1] += place - bin;
  }
  const heights = new Float64Array(GRID);
  for (let offset = -reach; offset <= reach; offset++) {
    const distance = (offset * step) / bandwidth;
    const weight =
      (stride * Math.exp(-0.5 * distance * distance)) / (sorted.length * bandwidth * Math.sqrt(2 * Math.PI));
    for (let point = 0; point < GRID; point++) heights[point] += weight * bins[point + reach + offset];
  }
  return heights;
}

/** A kernel density estimate between `from` and `to`, which must differ. Values outside still count in the total. */
export function densityOfSorted(sorted: ArrayLike<number>, from: number, to: number): Density {
  const step = (to - from) / (GRID - 1);
  const bandwidth = Math.max(bandwidthOf(sorted, standardDeviation(sorted)), step);
  return { x: new Float64Array(GRID).map((_, point) => from + point * step), y: smooth(sorted, from, step, bandwidth) };
}

function nearest(sorted: ArrayLike<number>, target: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= target) low = middle;
    else high = middle;
  }
  return target - sorted[low] <= sorted[high] - target ? sorted[low] : sorted[high];
}

/** The value nearest the peak of a kernel density estimate, so that the mode of a discrete sample is one of its values. */
export function modeOfSorted(sorted: ArrayLike<number>, sd: number = standardDeviation(sorted)): number {
  const bandwidth = bandwidthOf(sorted, sd);
  // Searching only the densest stretch keeps the grid fine under long tails.
  const [from, to] = hdiOfSorted(sorted, 0.9);
  const step = (to - from) / (GRID - 1);
  if (!(bandwidth > 0 && step > 0 && step < Infinity)) return quantileOfSorted(sorted, 0.5);
  const heights = smooth(sorted, from, step, Math.max(bandwidth, step));
  let peak = 0;
  for (let point = 1; point < GRID; point++) if (heights[point] > heights[peak]) peak = point;
  return nearest(sorted, from + peak * step);
}
