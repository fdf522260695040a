// Quantiles interpolate linearly, as in NumPy and R. One NaN among the values makes every result NaN.
import { orderStatistics } from "./selection.ts";

/** A copy in increasing order, with NaN last. */
export function sortedCopy(values: ArrayLike<number>): Float64Array {
  return new Float64Array(values).sort();
}

const holdsNoAnswer = (sorted: ArrayLike<number>): boolean =>
  sorted.length === 0 || Number.isNaN(sorted[sorted.length - 1]);

function interpolated(valueAt: (rank: number) => number, count: number, probability: number): number {
  const place = probability * (count - 1);
  const low = valueAt(Math.floor(place));
  if (place % 1 === 0 || low === -Infinity) return low;
  const high = valueAt(Math.ceil(place));
  return low === high ? low : low + (place % 1) * (high - low);
}

export function quantileOfSorted(sorted: ArrayLike<number>, probability: number): number {
  return holdsNoAnswer(sorted) ? Number.NaN : interpolated((rank) => sorted[rank], sorted.length, probability);
}

/** A few quantiles of unsorted values, in linear time. */
export function quantiles(values: ArrayLike<number>, probabilities: readonly number[]): number[] {
  const valueAt = orderStatistics(values);
  return probabilities.map((probability) => (valueAt ? interpolated(valueAt, values.length, probability) : Number.NaN));
}

/** The interval that holds `level` of the values, with as many below it as above. */
export function centralInterval(values: ArrayLike<number>, level: number): number[] {
  return values.length === 1 ? [values[0], values[0]] : quantiles(values, [(1 - level) / 2, (1 + level) / 2]);
}

/**
 * A quantile's standard error by Woodruff's method, from that of the share of values below it: a quarter of the span
 * between the quantiles two such errors away.
 */
export function quantileError(
  quantileAt: (probability: number) => number,
  probability: number,
  shareError: number,
): number {
  return (
    (quantileAt(Math.min(1, probability + 2 * shareError)) - quantileAt(Math.max(0, probability - 2 * shareError))) / 4
  );
}

export function median(values: ArrayLike<number>): number {
  return quantiles(values, [0.5])[0];
}

/** The shortest interval that holds `mass` of the values. */
export function hdiOfSorted(sorted: ArrayLike<number>, mass: number): [low: number, high: number] {
  if (holdsNoAnswer(sorted)) return [Number.NaN, Number.NaN];
  const span = Math.min(Math.floor(mass * sorted.length), sorted.length - 1);
  let best = 0;
  for (let start = 1; start + span < sorted.length; start++) {
    if (sorted[start + span] - sorted[start] < sorted[best + span] - sorted[best]) best = start;
  }
  return [sorted[best], sorted[best + span]];
}
