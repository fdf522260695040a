// Order statistics in linear time, without sorting.
import { sharedScratch } from "../scratch.ts";

/** Reorders `values`, which hold no NaN, so that the one at `rank` has none larger before it and none smaller after. */
export function partitionAt(values: Float64Array, rank: number): number {
  let first = 0;
  let last = values.length - 1;
  while (first < last) {
    const [a, b, c] = [values[first], values[rank], values[last]];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    let up = first;
    let down = last;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (values[down] > pivot) down--;
      if (up > down) break;
      const held = values[up];
      values[up++] = values[down];
      values[down--] = held;
    }
    if (down < rank) first = up;
    if (rank < up) last = down;
  }
  return values[rank];
}

const BUCKETS = 1024;
/** With fewer values, partitioning them all is as fast. */
const LEAST_BUCKETED = 500;
const SAMPLED = 32;

const bucketsFor = sharedScratch((capacity) => {
  const counts = new Int32Array(BUCKETS);
  /** Each bucket is a linked list: its last value, and for each value the one before. */
  const heads = new Int32Array(BUCKETS);
  const links = new Int32Array(capacity);
  const picked = new Float64Array(capacity);

  /**
   * Equal buckets over the range of a few of the values. The first and last take whatever lies beyond.
   * False if those few have no finite range, or if a value is NaN.
   */
  function fill(values: Float64Array): boolean {
    let [least, most] = [Infinity, -Infinity];
    for (let n = 0; n < SAMPLED; n++) {
      const value = values[Math.floor((n * values.length) / SAMPLED)];
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    const from = least - (most - least) / 2;
    const scale = BUCKETS / (2 * (most - least));
    if (!(scale > 0 && scale < Infinity && from > -Infinity)) return false;
    counts.fill(0);
    heads.fill(-1);
    for (let n = 0; n < values.length; n++) {
      const place = (values[n] - from) * scale;
      const bucket = place < 1 ? 0 : place < BUCKETS ? place | 0 : BUCKETS - 1;
      counts[bucket]++;
      links[n] = heads[bucket];
      heads[bucket] = n;
    }
    for (let n = heads[BUCKETS - 1]; n >= 0; n = links[n]) if (Number.isNaN(values[n])) return false;
    return true;
  }

  function valueAt(values: Float64Array, rank: number): number {
    let [bucket, rest] = [0, rank];
    while (rest >= counts[bucket]) rest -= counts[bucket++];
    let size = 0;
    for (let n = heads[bucket]; n >= 0; n = links[n]) picked[size++] = values[n];
    return partitionAt(picked.subarray(0, size), rest);
  }

  return { fill, valueAt };
});

/** Gives the value of each rank, from 0, until the next call. Undefined if there are no values, or one is NaN. */
export function orderStatistics(values: ArrayLike<number>): ((rank: number) => number) | undefined {
  if (values.length >= LEAST_BUCKETED) {
    // One pass puts the values in buckets, and only the bucket of a wanted rank is partitioned.
    const doubles = values instanceof Float64Array ? values : new Float64Array(values);
    const { fill, valueAt } = bucketsFor(values.length);
    if (fill(doubles)) return (rank) => valueAt(doubles, rank);
  }
  const copy = new Float64Array(values);
  for (let i = 0; i < copy.length; i++) if (Number.isNaN(copy[i])) return undefined;
  return copy.length > 0 ? (rank) => partitionAt(copy, rank) : undefined;
}
