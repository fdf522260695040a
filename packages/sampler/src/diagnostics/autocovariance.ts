import { sharedScratch } from "@certeq/numeric/internal";
import FFT from "fft.js";

/** Lags are summed four to a pass; as many zeros after each segment let a pass run to its end. */
const BLOCK = 4;
/** Past this lag, one transform for all lags is cheaper than more passes. */
const DIRECT_LAGS = 256;

const loopsFor = sharedScratch((capacity) => {
  const x = new Float64Array(capacity);

  /** Subtracts a segment's mean, and returns it. */
  function centre(start: number, end: number): number {
    // Summing about the first value makes a constant segment exactly zero.
    const first = x[start];
    let total = 0;
    for (let i = start; i < end; i++) total += x[i] - first;
    const mean = first + total / (end - start);
    for (let i = start; i < end; i++) x[i] -= mean;
    for (let i = end; i < end + BLOCK; i++) x[i] = 0;
    return mean;
  }

  function sumProducts(count: number, length: number, lag: number): number[] {
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let start = 0; start < count * (length + BLOCK); start += length + BLOCK) {
      let ahead0 = x[start + lag];
      let ahead1 = x[start + lag + 1];
      let ahead2 = x[start + lag + 2];
      for (let i = start, end = start + length - lag; i < end; i++) {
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
    return [sum0, sum1, sum2, sum3];
  }

  return { x, centre, sumProducts };
});

let fft: FFT | undefined;

/** Two segments travel as one complex series; the real part of its autocovariance is the sum of theirs. */
function transformProducts(x: Float64Array, count: number, length: number): number[] {
  const size = 2 ** Math.ceil(Math.log2(2 * length));
  if (fft?.size !== size) fft = new FFT(size);
  const [series, spectrum, power] = [0, 1, 2].map(() => new Float64Array(2 * size));
  for (let segment = 0; segment < count; segment++) {
    const part = segment % 2;
    if (part === 0) series.fill(0);
    for (let i = 0; i < length; i++) series[2 * i + part] = x[segment * (length + BLOCK) + i];
    if (part === 0 && segment < count - 1) continue;
    fft.transform(spectrum, series);
    for (let i = 0; i < 2 * size; i += 2) power[i] += spectrum[i] * spectrum[i] + spectrum[i + 1] * spectrum[i + 1];
  }
  fft.inverseTransform(series, power);
  return Array.from({ length }, (_, lag) => series[2 * lag]);
}

export interface Segments {
  readonly length: number;
  readonly means: readonly number[];
  /** Averaged over the segments. Lags are computed only as far as they are asked for. */
  autocovariance(lag: number): number;
}

/** Cuts `values` into `count` equal segments. The result is good until the next call. */
export function segmentsOf(values: Float32Array | Float64Array, count: number): Segments {
  const length = values.length / count;
  const { x, centre, sumProducts } = loopsFor(count * (length + BLOCK));
  const means: number[] = [];
  for (let segment = 0; segment < count; segment++) {
    const start = segment * (length + BLOCK);
    x.set(values.subarray(segment * length, (segment + 1) * length), start);
    means.push(centre(start, start + length));
  }
  let products: number[] = [];
  return {
    length,
    means,
    autocovariance(lag) {
      while (products.length <= Math.min(lag, length - 1)) {
        if (products.length < DIRECT_LAGS) products.push(...sumProducts(count, length, products.length));
        else products = transformProducts(x, count, length);
      }
      return (products[lag] ?? 0) / values.length;
    },
  };
}
