import { ex, type Int, type Kernel, Machine, plus, sum, tabulate, times, VECTOR } from "@certeq/numeric/internal";

const { abs, add, ifLess, mul, sub } = ex;

/** Certainty equivalents that differ by less than this share of their size are equal but for rounding. */
const ROUNDING = 1e-13;
const LANES = 2;
const BYTES = VECTOR / LANES;
/** Each holds a number for each draw. `counted` is 1, and 0 in the lane that pads an odd number of draws. */
const COLUMNS = ["counted", "surplus", "cumulative", "purchases", "net", "atStake"] as const;

/** `terms` holds the decision's weights in `cumulative` and `purchases`, and then receives two sums over the draws. */
function record(k: Kernel, vectors: Int, columns: Int, chosen: Int, rejected: Int, terms: Int): void {
  const [weight, purchaseWeight] = k.splatAll(terms, 2);
  const [total, harmless] = [k.cell(0), k.cell(0)];
  const starts = [chosen, rejected, ...tabulate(COLUMNS.length, (c) => plus(columns, times(vectors, c * VECTOR)))];
  k.loop(
    vectors,
    starts.map((start) => [start, VECTOR]),
    (taken, forgone, counted, surplus, ...sums) => {
      const own = k.load(taken);
      const difference = sub(own, k.load(forgone));
      const gain = ifLess(abs(difference), mul(ROUNDING, abs(own)), 0, difference);
      k.store(surplus, 0, gain);
      const amounts = [mul(weight, gain), mul(purchaseWeight, gain), gain, abs(gain)];
      for (const [at, amount] of amounts.entries()) k.store(sums[at], 0, add(k.load(sums[at]), amount));
      const share = k.load(counted);
      total.add(mul(share, gain));
      harmless.add(ifLess(gain, 0, 0, share));
    },
  );
  k.storeAll(terms, [total.get(), harmless.get()]);
}

/** One subject's running totals in every draw. */
export class RunningTotals {
  /** Room for lotteries' certainty equivalents, draw after draw. */
  readonly equivalents: Float64Array;
  /** Of the latest decision, undiscounted. */
  readonly surplus: Float64Array;
  /** Discounted sums over all decisions, and over those in which the left lottery was chosen. */
  readonly cumulative: Float64Array;
  readonly purchases: Float64Array;
  readonly #net: Float64Array;
  readonly #atStake: Float64Array;
  readonly #terms: Float64Array;
  readonly #record: (chosen: number, rejected: number) => void;

  constructor(draws: number, lotteries: number) {
    const machine = new Machine("running totals", "double", () => ({ record }));
    const vectors = Math.ceil(draws / LANES);
    const [columns, terms, equivalents] = [COLUMNS.length * vectors, 2, lotteries * vectors + 1].map((count) =>
      machine.vectors(count),
    );
    const view = (address: number, count: number): Float64Array => machine.floats(address, count) as Float64Array;
    const [counted, ...totals] = tabulate(COLUMNS.length, (c) => view(columns + c * vectors * VECTOR, draws));
    counted.fill(1);
    [this.surplus, this.cumulative, this.purchases, this.#net, this.#atStake] = totals;
    this.equivalents = view(equivalents, lotteries * draws);
    this.#terms = view(terms, 2 * LANES);
    this.#record = (chosen, rejected) =>
      machine.run.record(vectors, columns, equivalents + BYTES * chosen, equivalents + BYTES * rejected, terms);
  }

  clear(): void {
    for (const totals of [this.cumulative, this.purchases, this.#net, this.#atStake]) totals.fill(0);
  }

  /** Adds CE(chosen) - CE(rejected), given two places in `equivalents`. Gives its mean, and the share of it at least 0. */
  record(chosen: number, rejected: number, weight: number, bought: boolean): number[] {
    this.#terms.set([weight, bought ? weight : 0]);
    this.#record(chosen, rejected);
    return [0, LANES].map((at) => sum(this.#terms.subarray(at, at + LANES)) / this.surplus.length);
  }

  /** NaN in a draw in which nothing was at stake. */
  efficiency(): Float64Array {
    const shares = this.#net.slice();
    for (let n = 0; n < shares.length; n++) shares[n] = (1 + shares[n] / this.#atStake[n]) / 2;
    return shares;
  }
}

/** Adds `sign * values` to `totals`. */
export function accumulate(totals: Float64Array, values: Float64Array, sign: 1 | -1 = 1): void {
  for (let n = 0; n < values.length; n++) totals[n] += sign * values[n];
}
