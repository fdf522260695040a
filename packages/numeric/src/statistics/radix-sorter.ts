const BITS = 11;
const BUCKETS = 1 << BITS;
const MASK = BUCKETS - 1;

/** Sorts many samples of one length in single precision, in linear time and without allocating. Samples must hold no NaN. */
export class RadixSorter {
  /** The last sample in increasing order. */
  readonly sorted: Float32Array;
  /** Where each of `sorted` stood in that sample. */
  readonly order: Int32Array;
  readonly #keys: Int32Array;
  readonly #keysAsFloats: Float32Array;
  readonly #spare: Int32Array;
  readonly #places: Int32Array;
  readonly #starts = new Int32Array(3 * BUCKETS);

  constructor(length: number) {
    this.sorted = new Float32Array(length);
    this.order = new Int32Array(length);
    this.#keys = new Int32Array(length);
    this.#keysAsFloats = new Float32Array(this.#keys.buffer);
    this.#spare = new Int32Array(length);
    this.#places = new Int32Array(length);
  }

  sort(values: Float32Array): Float32Array {
    const { sorted, order } = this;
    this.#keysAsFloats.set(values);
    this.#countKeys();
    this.#distribute(0, this.#spare, order);
    this.#distribute(1, order, this.#spare);
    this.#distribute(2, this.#spare, order);
    for (let i = 0; i < order.length; i++) sorted[i] = values[order[i]];
    return sorted;
  }

  /** Three simple loops are faster than one, in which every load would wait behind a scattered store. */
  #distribute(digit: number, from: Int32Array, to: Int32Array): void {
    const keys = this.#keys;
    const places = this.#places;
    const starts = this.#starts.subarray(digit * BUCKETS);
    const shift = digit * BITS;
    for (let i = 0; i < from.length; i++) places[i] = (keys[from[i]] >>> shift) & MASK;
    for (let i = 0; i < from.length; i++) places[i] = starts[places[i]]++;
    for (let i = 0; i < from.length; i++) to[places[i]] = from[i];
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
