import { mean, partitionAt, quantiles, sharedScratch } from "@certeq/numeric";

/** A mean over draws, with a central interval. With one draw all three are equal. */
export interface Summary {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

const SAMPLED = 128;

const tailsFor = sharedScratch((capacity) => {
  const sample = new Float64Array(SAMPLED);
  const lower = new Float64Array(capacity + 1);
  const upper = new Float64Array(capacity + 1);
  /** The values beyond two thresholds that a sample suggests, the upper ones negated. */
  return (values: Float64Array, rank: number): Float64Array[] => {
    for (let n = 0; n < SAMPLED; n++) sample[n] = values[Math.floor((n * values.length) / SAMPLED)];
    const [low, high] = [partitionAt(sample, rank), partitionAt(sample, SAMPLED - 1 - rank)];
    let below = 0;
    let above = 0;
    for (let n = 0; n < values.length; n++) {
      const value = values[n];
      lower[below] = value;
      upper[above] = -value;
      below += Number(value <= low);
      above += Number(value >= high);
    }
    return [lower.subarray(0, below), upper.subarray(0, above)];
  };
});

/** The same as `quantiles` of finite values, several times as fast, since only the two tails are ordered. */
export function centralInterval(values: Float64Array, level: number): number[] {
  if (values.length === 1) return [values[0], values[0]];
  const tail = (1 - level) / 2;
  const place = tail * (values.length - 1);
  const rank = Math.ceil(SAMPLED * tail + 2 * Math.sqrt(SAMPLED * tail));
  const tails = values.length > 4 * SAMPLED && rank < SAMPLED / 2 ? tailsFor(values.length)(values, rank) : [];
  if (tails.length === 0 || tails.some(({ length }) => length < place + 2)) return quantiles(values, [tail, 1 - tail]);
  const [low, high] = tails.map((own) => {
    const before = partitionAt(own, Math.floor(place));
    let after = Infinity;
    for (let n = Math.floor(place) + 1; n < own.length; n++) if (own[n] < after) after = own[n];
    return before + (place % 1) * (after - before);
  });
  return [low, 0 - high];
}

export function summarise(values: Float64Array, level: number): Summary {
  const [low, high] = centralInterval(values, level);
  return { mean: mean(values), low, high };
}
