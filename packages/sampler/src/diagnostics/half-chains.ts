import { variance } from "@certeq/numeric";
import FFT from "fft.js";

/** Lags are summed four to a pass; as many zeros after each half let a pass run to its end. */
const BLOCK = 4;
/** Past this lag, one transform for all lags is cheaper than more passes. */
const DIRECT_LAGS = 96;

/**
 * One series as the halves of its chains, with R-hat and the effective sample size of Vehtari, Gelman, Simpson,
 * Carpenter and Bürkner (2021). It is loaded again and again, so that nothing is allocated for each series.
 */
export class HalfChains {
  readonly #count: number;
  readonly #length: number;
  readonly #centred: Float64Array;
  readonly #means: Float64Array;
  /** Sums over all halves of products at each lag, of which the first `#knownLags` are computed. */
  readonly #products: Float64Array;
  #knownLags = 0;
  #fft: FFT | undefined;

  constructor(count: number, length: number) {
    this.#count = count;
    this.#length = length;
    this.#centred = new Float64Array(count * (length + BLOCK));
    this.#means = new Float64Array(count);
    this.#products = new Float64Array(length + BLOCK);
  }

  /** `values` holds the halves end to end. */
  load(values: Float64Array): this {
    const length = this.#length;
    const centred = this.#centred;
    for (let half = 0; half < this.#count; half++) {
      const start = half * length;
      // Summing about the first value makes a constant half exactly zero.
      const first = values[start];
      let total = 0;
      for (let i = start; i < start + length; i++) total += values[i] - first;
      const mean = first + total / length;
      for (let i = start, shift = half * BLOCK; i < start + length; i++) centred[i + shift] = values[i] - mean;
      this.#means[half] = mean;
    }
    this.#knownLags = 0;
    return this;
  }

  /** Infinite if the halves are stuck apart, and 1 if the series is constant. */
  rhat(): number {
    const { within, overall } = this.#variances();
    return overall === 0 ? 1 : Math.sqrt(overall / within);
  }

  /** Sums autocorrelations in pairs for as long as the pairs stay positive, never letting one rise (Geyer 1992). */
  ess(): number {
    const draws = this.#count * this.#length;
    const { within, overall } = this.#variances();
    if (overall === 0) return draws;
    if (Number.isNaN(overall)) return Number.NaN;
    const correlation = (lag: number): number => 1 - (within - this.#autocovariance(lag)) / overall;
    let even = 1;
    let pair = even + correlation(1);
    let ceiling = pair;
    let total = 0;
    for (let lag = 2; lag < this.#length - 2 && pair > 0; lag += 2) {
      ceiling = Math.min(ceiling, pair);
      total += ceiling;
      even = correlation(lag);
      pair = even + correlation(lag + 1);
    }
    const time = 2 * total - 1 + (pair >= 0 ? even : Math.max(even, 0));
    return draws / Math.max(time, 1 / Math.log10(draws));
  }

  #variances(): { within: number; overall: number } {
    const spread = this.#autocovariance(0);
    const between = this.#means.every((mean) => mean === this.#means[0]) ? 0 : variance(this.#means);
    return { within: (spread * this.#length) / (this.#length - 1), overall: spread + between };
  }

  #autocovariance(lag: number): number {
    while (lag >= this.#knownLags) {
      if (this.#knownLags < DIRECT_LAGS) this.#sumNextLags();
      else this.#transformAllLags();
    }
    return this.#products[lag] / (this.#count * this.#length);
  }

  #sumNextLags(): void {
    const x = this.#centred;
    const lag = this.#knownLags;
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let start = 0; start < x.length; start += this.#length + BLOCK) {
      let ahead0 = x[start + lag];
      let ahead1 = x[start + lag + 1];
      let ahead2 = x[start + lag + 2];
      for (let i = start, end = start + this.#length - lag; i < end; i++) {
        const here = x[i];
        const ahead3 = x[i + lag + 3];
        sum0 += here * ahead0;
        sum1 += here * ahead1;
        sum2 += here * ahead2;
        sum3 += here * ahead3;
        ahead0 = ahead1;
        ahead1 = ahead2;
        ahead2 = ahead3;
      }
    }
    this.#products.set([sum0, sum1, sum2, sum3], lag);
    this.#knownLags += BLOCK;
  }

  /** Two halves travel as one complex series; the real part of its autocovariance is the sum of theirs. */
  #transformAllLags(): void {
    const stride = this.#length + BLOCK;
    this.#fft ??= new FFT(2 ** Math.ceil(Math.log2(2 * this.#length)));
    const size = this.#fft.size;
    const [series, spectrum, power] = [0, 1, 2].map(() => new Float64Array(2 * size));
    for (let start = 0; start < this.#centred.length; start += 2 * stride) {
      for (let i = 0; i < this.#length; i++) {
        series[2 * i] = this.#centred[start + i];
        series[2 * i + 1] = this.#centred[start + stride + i];
      }
      this.#fft.transform(spectrum, series);
      for (let i = 0; i < 2 * size; i += 2) power[i] += spectrum[i] * spectrum[i] + spectrum[i + 1] * spectrum[i + 1];
    }
    this.#fft.inverseTransform(series, power);
    for (let lag = 0; lag < this.#length; lag++) this.#products[lag] = series[2 * lag];
    this.#knownLags = this.#products.length;
  }
}
