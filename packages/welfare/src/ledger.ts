import { sharedScratch } from "@certeq/numeric";

/** One subject's running totals in every draw. */
export interface Ledger {
  /** Of the latest decision, undiscounted. */
  readonly surplus: Float64Array;
  /** Discounted sums over all decisions, and over those in which the left lottery was chosen. */
  readonly cumulative: Float64Array;
  readonly purchases: Float64Array;
  /** Takes CE(chosen) - CE(rejected) from two offsets into `values`. Gives its mean, and the share of it at least 0. */
  record(values: Float64Array, chosen: number, rejected: number, weight: number, bought: boolean): [number, number];
  /** NaN in a draw in which nothing was at stake. */
  efficiency(): Float64Array;
}

/** Certainty equivalents that differ by less than this share of their size are equal but for rounding. */
const ROUNDING = 1e-13;

const ledgerFor = sharedScratch((capacity) => {
  const surplus = new Float64Array(capacity);
  const cumulative = new Float64Array(capacity);
  const purchases = new Float64Array(capacity);
  const net = new Float64Array(capacity);
  const atStake = new Float64Array(capacity);

  function record(
    draws: number,
    ...[values, chosen, rejected, weight, bought]: Parameters<Ledger["record"]>
  ): [number, number] {
    const purchaseWeight = bought ? weight : 0;
    let total = 0;
    let harmless = 0;
    for (let n = 0; n < draws; n++) {
      const taken = values[chosen + n];
      let gain = taken - values[rejected + n];
      if (Math.abs(gain) < ROUNDING * Math.abs(taken)) gain = 0;
      surplus[n] = gain;
      cumulative[n] += weight * gain;
      purchases[n] += purchaseWeight * gain;
      net[n] += gain;
      atStake[n] += Math.abs(gain);
      total += gain;
      harmless += Number(gain >= 0);
    }
    return [total / draws, harmless / draws];
  }

  return (draws: number): Ledger => {
    for (const totals of [cumulative, purchases, net, atStake]) totals.fill(0, 0, draws);
    return {
      surplus: surplus.subarray(0, draws),
      cumulative: cumulative.subarray(0, draws),
      purchases: purchases.subarray(0, draws),
      record: (...entry) => record(draws, ...entry),
      efficiency: () => {
        const shares = new Float64Array(draws);
        for (let n = 0; n < draws; n++) shares[n] = (1 + net[n] / atStake[n]) / 2;
        return shares;
      },
    };
  };
});

/** An empty ledger. It lasts until the next is opened. */
export const openLedger = (draws: number): Ledger => ledgerFor(draws)(draws);

/** Adds `sign * values` to `totals`. */
export function accumulate(totals: Float64Array, values: Float64Array, sign: 1 | -1 = 1): void {
  for (let n = 0; n < values.length; n++) totals[n] += sign * values[n];
}
