import { normalQuantile, quantileOfSorted, type RadixSorter, sharedScratch } from "@certeq/numeric/internal";

const normaliserFor = sharedScratch((capacity) => {
  const sorted = new Float64Array(capacity);
  const order = new Int32Array(capacity);
  const keys = new Float64Array(capacity);
  const places = new Int32Array(capacity);
  const normalised = new Float64Array(capacity);
  /** The normal quantile of each whole and half rank among `tabledDraws`, filled when first needed. */
  const table = new Float64Array(2 * capacity);
  let tabledDraws = 0;

  /** Merges from the ends inward, so that neither side can run out; and without branches, which would be unpredictable. */
  function fold(draws: number, median: number): void {
    for (let low = 0, high = draws - 1, rank = high; rank >= 0; rank--) {
      const takeLow = +(median - sorted[low] > sorted[high] - median);
      const taken = high - takeLow * (high - low);
      keys[rank] = Math.abs(sorted[taken] - median);
      places[rank] = order[taken];
      low += takeLow;
      high -= 1 - takeLow;
    }
  }

  function normalise(draws: number): void {
    for (let first = 0; first < draws; ) {
      let last = first;
      while (last + 1 < draws && keys[last + 1] === keys[first]) last++;
      const entry = first + last;
      if (Number.isNaN(table[entry])) {
        // Always from the lower half: otherwise the last bits would depend on what this thread had normalised before.
        const lower = Math.min(entry, 2 * draws - 2 - entry);
        table[lower] = normalQuantile((lower / 2 + 5 / 8) / (draws + 1 / 4));
        table[2 * draws - 2 - lower] = -table[lower];
      }
      while (first <= last) normalised[places[first++]] = table[entry];
    }
  }

  return (sample: RadixSorter, folded: boolean): Float64Array => {
    const draws = sample.sorted.length;
    if (draws !== tabledDraws) table.fill(Number.NaN, 0, 2 * draws);
    tabledDraws = draws;
    (folded ? sorted : keys).set(sample.sorted);
    (folded ? order : places).set(sample.order);
    if (folded) fold(draws, quantileOfSorted(sample.sorted, 0.5));
    normalise(draws);
    return normalised.subarray(0, draws);
  };
});

/** The normal quantile of each draw's rank, with ties sharing their mean rank. The next call overwrites the result. */
export function rankNormalised(sample: RadixSorter): Float64Array {
  return normaliserFor(sample.sorted.length)(sample, false);
}

/** The same for the distance from the median. Merging the two sides of the sorted draws saves a second sort. */
export function foldedRankNormalised(sample: RadixSorter): Float64Array {
  return normaliserFor(sample.sorted.length)(sample, true);
}
