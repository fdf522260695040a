import { normalQuantile, quantileOfSorted } from "@certeq/numeric";

/** Replaces draws by the normal quantiles of their ranks. Tied draws share their mean rank. */
export class NormalScores {
  /** The score of each whole and half rank, filled when first needed. */
  readonly #table: Float64Array;
  readonly #distances: Float64Array;
  readonly #foldedOrder: Int32Array;

  constructor(draws: number) {
    this.#table = new Float64Array(2 * draws - 1).fill(Number.NaN);
    this.#distances = new Float64Array(draws);
    this.#foldedOrder = new Int32Array(draws);
  }

  /** `sorted[i]` is the draw at `order[i]`. */
  ofDraws(sorted: Float32Array, order: Int32Array, scores: Float64Array): Float64Array {
    this.#distances.set(sorted);
    return this.#score(this.#distances, order, scores);
  }

  /** Scores of the distance from the median. Merging the two sides of the sorted draws saves a second sort. */
  ofFoldedDraws(sorted: Float32Array, order: Int32Array, scores: Float64Array): Float64Array {
    const distances = this.#distances;
    const foldedOrder = this.#foldedOrder;
    const median = quantileOfSorted(sorted, 0.5);
    // From the ends inward, so that neither side can run out; and without branches, which would be unpredictable.
    for (let low = 0, high = sorted.length - 1; low <= high; ) {
      const takeLow = +(median - sorted[low] > sorted[high] - median);
      const taken = high - takeLow * (high - low);
      distances[high - low] = Math.abs(sorted[taken] - median);
      foldedOrder[high - low] = order[taken];
      low += takeLow;
      high -= 1 - takeLow;
    }
    return this.#score(distances, foldedOrder, scores);
  }

  #score(sorted: Float64Array, order: Int32Array, scores: Float64Array): Float64Array {
    const table = this.#table;
    for (let first = 0; first < sorted.length; ) {
      let last = first;
      while (last + 1 < sorted.length && sorted[last + 1] === sorted[first]) last++;
      const entry = first + last;
      if (Number.isNaN(table[entry])) {
        table[entry] = normalQuantile((entry / 2 + 5 / 8) / (sorted.length + 1 / 4));
        table[table.length - 1 - entry] = -table[entry];
      }
      while (first <= last) scores[order[first++]] = table[entry];
    }
    return scores;
  }
}
