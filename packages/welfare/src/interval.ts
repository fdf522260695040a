import { mean, partitionAt, quantiles, sharedScratch } from "@certeq/numeric/internal";

/** A mean over draws, with a central interval. With one draw all three are equal. */
export interface Summary {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

const BUCKETS = 1024;
/** With fewer values, ordering them all is as fast. */
const LEAST_BUCKETED = 500;
const SAMPLED = 32;

const bucketsFor = sharedScratch((capacity) => {
  const counts = new Int32Array(BUCKETS);
  /** Each bucket is a linked list: its last value, and for each value the one before. */
  const heads = new Int32Array(BUCKETS);
  const links = new Int32Array(capacity);
  const picked = new Float64Array(capacity);

  /** Equal buckets over the range of a few of the values. The first and last take whatever lies beyond. */
  function fill(values: Float64Array): void {
    let [least, most] = [Infinity, -Infinity];
    for (let n = 0; n < SAMPLED; n++) {
      const value = values[Math.floor((n * values.length) / SAMPLED)];
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    const from = least - (most - least) / 2;
    const scale = most > least ? BUCKETS / (2 * (most - least)) : 0;
    counts.fill(0);
    heads.fill(-1);
    for (let n = 0; n < values.length; n++) {
      const place = (values[n] - from) * scale;
      const bucket = place < 1 ? 0 : place < BUCKETS ? place | 0 : BUCKETS - 1;
      counts[bucket]++;
      links[n] = heads[bucket];
      heads[bucket] = n;
    }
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

/** The same as `quantiles` of finite values, several times as fast: one pass, and only two buckets are ordered. */
export function centralInterval(values: Float64Array, level: number): number[] {
  if (values.length === 1) return [values[0], values[0]];
  const ends = [(1 - level) / 2, (1 + level) / 2];
  if (values.length < LEAST_BUCKETED) return quantiles(values, ends);
  const { fill, valueAt } = bucketsFor(values.length);
  fill(values);
  return ends.map((probability) => {
    const place = probability * (values.length - 1);
    const before = valueAt(values, Math.floor(place));
    return before + (place % 1) * (valueAt(values, Math.ceil(place)) - before);
  });
}

export function summarise(values: Float64Array, level: number): Summary {
  const [low, high] = centralInterval(values, level);
  return { mean: mean(values), low, high };
}
