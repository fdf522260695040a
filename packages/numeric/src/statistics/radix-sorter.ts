import { sharedScratch } from "../scratch.ts";

const BITS = 11;
const BUCKETS = 1 << BITS;
const MASK = BUCKETS - 1;

const sorterFor = sharedScratch((capacity) => {
  const keys = new Int32Array(capacity);
  const keysAsFloats = new Float32Array(keys.buffer);
  const values = new Float32Array(capacity);
  const order = new Int32Array(capacity);
  const spare = new Int32Array(capacity);
  const starts = new Int32Array(3 * BUCKETS);

  /** Turns the floats' bits into keys that sort as unsigned integers, and counts each of their three digits. */
  function countKeys(length: number): void {
    for (let i = 0; i < length; i++) {
      const key = keys[i] ^ ((keys[i] >> 31) | (1 << 31));
      keys[i] = key;
      starts[key & MASK]++;
      starts[BUCKETS + ((key >>> BITS) & MASK)]++;
      starts[2 * BUCKETS + (key >>> (2 * BITS))]++;
    }
  }

  function accumulate(offset: number): void {
    for (let bucket = offset, before = 0; bucket < offset + BUCKETS; bucket++) {
      const count = starts[bucket];
      starts[bucket] = before;
      before += count;
    }
  }

  function distribute(length: number): void {
    for (let i = 0; i < length; i++) order[starts[keys[i] & MASK]++] = i;
    for (let i = 0; i < length; i++) spare[starts[BUCKETS + ((keys[order[i]] >>> BITS) & MASK)]++] = order[i];
    for (let i = 0; i < length; i++) order[starts[2 * BUCKETS + (keys[spare[i]] >>> (2 * BITS))]++] = spare[i];
    for (let i = 0; i < length; i++) keysAsFloats[i] = values[order[i]];
  }

  return (sample: Float32Array, into: RadixSorter): void => {
    values.set(sample);
    keysAsFloats.set(sample);
    starts.fill(0);
    countKeys(sample.length);
    for (let digit = 0; digit < 3; digit++) accumulate(digit * BUCKETS);
    distribute(sample.length);
    into.sorted.set(keysAsFloats.subarray(0, sample.length));
    into.order.set(order.subarray(0, sample.length));
  };
});

/** Sorts many samples of one length in single precision, in linear time. Samples must hold no NaN. */
export class RadixSorter {
  /** The last sample in increasing order. */
  readonly sorted: Float32Array;
  /** Where each of `sorted` stood in that sample. */
  readonly order: Int32Array;

  constructor(length: number) {
    this.sorted = new Float32Array(length);
    this.order = new Int32Array(length);
  }

  sort(sample: Float32Array): Float32Array {
    sorterFor(sample.length)(sample, this);
    return this.sorted;
  }
}
