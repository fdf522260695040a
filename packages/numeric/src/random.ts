const rotate = (x: number, by: number): number => (x << by) | (x >>> (32 - by));

/** A bijection on 32 bits in which every input bit reaches every output bit. */
function avalanche(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/**
 * A xoshiro128** stream keyed by a seed and a path, such as `new Random(seed, "chain", 3, round)`.
 * Different keys give unrelated streams, so no generator state ever travels between tasks.
 */
export class Random {
  readonly #state = Int32Array.of(0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98);
  #spareNormal = Number.NaN;

  constructor(seed: number, ...path: readonly (number | string)[]) {
    const key = JSON.stringify([seed, ...path]);
    const state = this.#state;
    for (let at = 0; at < key.length + 4; at++) {
      let carry = at < key.length ? key.charCodeAt(at) : 0x10000;
      for (let k = 0; k < 4; k++) {
        carry = avalanche(state[k] + carry + state[(k + 3) & 3]);
        state[k] = carry;
      }
    }
  }

  uint32(): number {
    const s = this.#state;
    const result = Math.imul(rotate(Math.imul(s[1], 5), 7), 9) >>> 0;
    const shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate(s[3], 11);
    return result;
  }

  /** Strictly between 0 and 1. */
  uniform(): number {
    return (this.uint32() + 0.5) / 2 ** 32;
  }

  /** From 0 to `count - 1`. */
  integer(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** Standard normal, by the polar method. */
  normal(): number {
    const spare = this.#spareNormal;
    this.#spareNormal = Number.NaN;
    if (!Number.isNaN(spare)) return spare;
    while (true) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const radius = x * x + y * y;
      if (radius >= 1) continue;
      const factor = Math.sqrt((-2 * Math.log(radius)) / radius);
      this.#spareNormal = y * factor;
      return x * factor;
    }
  }

  /** Gamma with scale 1, by the method of Marsaglia and Tsang. */
  gamma(shape: number): number {
    if (!(shape > 0)) throw new RangeError(`A gamma variate needs a positive shape, not ${shape}.`);
    if (shape < 1) return this.gamma(shape + 1) * Math.exp(Math.log(this.uniform()) / shape);
    const d = shape - 1 / 3;
    while (true) {
      const x = this.normal();
      const root = 1 + x / Math.sqrt(9 * d);
      const v = root * root * root;
      if (v > 0 && Math.log(this.uniform()) < (x * x) / 2 + d * (1 - v + Math.log(v))) return d * v;
    }
  }

  /** A position, with probability in proportion to its weight. */
  weighted(weights: readonly number[]): number {
    let rest = this.uniform() * weights.reduce((sum, weight) => sum + weight, 0);
    for (let k = 0; k < weights.length - 1; k++) {
      rest -= weights[k];
      if (rest < 0) return k;
    }
    return weights.length - 1;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.integer(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
