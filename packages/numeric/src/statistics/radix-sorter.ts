const BITS = 11;
const BUCKETS = 1 << BITS;
const MASK = BUCKETS - 1;

function distribute(
  keys: Int32Array,
  from: Int32Array,
  to: Int32Array,
  starts: Int32Array,
  offset: number,
  shift: number,
): void {
  for (let i = 0; i < from.length; i++) {
    const position = from[i];
    to[starts[offset + ((keys[position] >>> shift) & MASK)]++] = position;
  }
}

/** Sorts many samples of one length in single precision, in linear time and without allocating. No NaN, please. */
export class RadixSorter {
  /** The last sample in increasing order. */
  readonly sorted: Float32Array;
  /** Where each of `sorted` stood in that sample. */
  readonly order: Int32Array;
  readonly #keys: Int32Array;
  readonly #keysAsFloats: Float32Array;
  readonly #spare: Int32Array;
  readonly #starts = new Int32Array(3 * BUCKETS);

  constructor(length: number) {
    this.sorted = new Float32Array(length);
    this.order = new Int32Array(length);
    this.#keys = new Int32Array(length);
    this.#keysAsFloats = new Float32Array(this.#keys.buffer);
    this.#spare = new Int32Array(length);
  }

  sort(values: Float32Array): Float32Array {
    const { sorted, order } = this;
    this.#keysAsFloats.set(values);
    this.#countKeys();
    distribute(this.#keys, this.#spare, order, this.#starts, 0, 0);
    distribute(this.#keys, order, this.#spare, this.#starts, BUCKETS, BITS);
    distribute(this.#keys, this.#spare, order, this.#starts, 2 * BUCKETS, 2 * BITS);
    for (let i = 0; i < order.length; i++) sorted[i] = values[order[i]];
    return sorted;
  }

  /** Turns the floats' bits into keys that sort as unsigned integers, and finds where each digit's run starts. */
  #countKeys(): void {
    const keys = this.#keys;
    const spare = this.#spare;
    const starts = this.#starts.fill(0);
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i] ^ ((keys[i] >> 31) | (1 << 31));
      keys[i] = key;
      spare[i] = i;
      starts[key & MASK]++;
      starts[BUCKETS + ((key >>> BITS) & MASK)]++;
      starts[2 * BUCKETS + (key >>> (2 * BITS))]++;
    }
    for (let offset = 0; offset < starts.length; offset += BUCKETS) {
      let before = 0;
      for (let bucket = offset; bucket < offset + BUCKETS; bucket++) {
        const count = starts[bucket];
        starts[bucket] = before;
        before += count;
      }
    }
  }
}
