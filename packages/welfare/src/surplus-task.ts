import { centralInterval } from "@certeq/numeric/internal";
import { defineTask, type Task } from "@certeq/task";
import {
  type Batch,
  type BatchOutput,
  batchSchema,
  emptyTotals,
  STATISTICS,
  type SubjectInput,
  type SubjectOutput,
  type Totals,
} from "./batch.ts";
import { Equivalents, sureAmount } from "./equivalents.ts";
import { type Summary, summarise } from "./interval.ts";
import { accumulate, type RunningTotals } from "./running-totals.ts";

function shareBetween(values: Float64Array, low: number, high: number): number {
  let inside = 0;
  for (let n = 0; n < values.length; n++) inside += Number(values[n] >= low && values[n] <= high);
  return inside / values.length;
}

/** A sure amount only shifts a surplus, so decisions about the same risky lotteries share one interval. */
function intervalFinder(
  { lotteries, level }: Batch,
  running: RunningTotals,
): (chosen: number, rejected: number) => number[] {
  const known = new Map<string, number[]>();
  return (chosen, rejected) => {
    if (running.surplus.length === 1) return centralInterval(running.surplus, level);
    const [gets, forgoes] = [sureAmount(lotteries[chosen]), sureAmount(lotteries[rejected])];
    const key = `${gets === undefined ? chosen : ""} ${forgoes === undefined ? rejected : ""}`;
    const shift = (gets ?? 0) - (forgoes ?? 0);
    const unshifted = known.get(key) ?? centralInterval(running.surplus, level).map((end) => end - shift);
    known.set(key, unshifted);
    return unshifted.map((end) => end + shift);
  };
}

/** Buying and declining the same cover can cancel exactly, and then rounding must not decide who is withdrawn. */
const ROUNDING = 1e-10;

/** Withdrawal forgoes what comes later: the gain is the running total at the cut, less the final one. */
class Withdrawals {
  expected = 0;
  readonly #batch: Batch;
  readonly #running: RunningTotals;
  readonly #totals: Totals;
  readonly #open: (readonly Float64Array[])[] = [];
  #own: Float64Array[] | undefined;
  #cut = 0;
  #absoluteSum = 0;

  constructor(batch: Batch, running: RunningTotals, totals: Totals) {
    this.#batch = batch;
    this.#running = running;
    this.#totals = totals;
  }

  /** Takes in a decision's expected, discounted surplus. */
  add(surplus: number): void {
    this.expected += surplus;
    this.#absoluteSum += Math.abs(surplus);
  }

  /** Decides on each cut before `period`, from the expected cumulative surplus so far. */
  decideBefore(period: number): void {
    const { cuts, draws, withdrawAfter } = this.#batch;
    for (; cuts[this.#cut] < period; this.#cut++) {
      if (this.expected >= -ROUNDING * this.#absoluteSum) continue;
      this.#totals.withdrawn[this.#cut]++;
      const isAsked = cuts[this.#cut] === withdrawAfter;
      if (isAsked) this.#own = [new Float64Array(draws), new Float64Array(draws)];
      if (period === Infinity) continue;
      this.#begin([this.#totals.zeroed[this.#cut], this.#totals.uninsured[this.#cut]]);
      if (isAsked && this.#own) this.#begin(this.#own);
    }
  }

  close(): SubjectOutput["gains"] {
    this.decideBefore(Infinity);
    for (const gains of this.#open) this.#addGains(gains, -1);
    const { level } = this.#batch;
    return this.#own && [summarise(this.#own[0], level), summarise(this.#own[1], level)];
  }

  #begin(gains: readonly Float64Array[]): void {
    this.#open.push(gains);
    this.#addGains(gains, 1);
  }

  #addGains([zeroed, uninsured]: readonly Float64Array[], sign: 1 | -1): void {
    accumulate(zeroed, this.#running.cumulative, sign);
    accumulate(uninsured, this.#running.purchases, sign);
  }
}

function addEfficiency(shares: Float64Array, totals: Totals, level: number): Summary | undefined {
  let defined = 0;
  for (let n = 0; n < shares.length; n++) {
    if (Number.isNaN(shares[n])) continue;
    totals.efficiency[n] += shares[n];
    totals.efficient[n]++;
    shares[defined++] = shares[n];
  }
  return defined > 0 ? summarise(shares.subarray(0, defined), level) : undefined;
}

function subjectResult(own: SubjectInput, batch: Batch, equivalents: Equivalents, totals: Totals): SubjectOutput {
  const { chosen, rejected, weights, bounds } = own;
  const { running } = equivalents;
  running.clear();
  const intervalOf = intervalFinder(batch, running);
  const withdrawals = new Withdrawals(batch, running, totals);
  const statistics = new Float64Array(chosen.length * STATISTICS.length);
  for (let at = 0; at < chosen.length; ) {
    const { end, offsets } = equivalents.from(at, chosen, rejected, own.preferences);
    for (; at < end; at++) {
      withdrawals.decideBefore(own.periods[at]);
      const [taken, left] = [offsets.get(chosen[at]) ?? 0, offsets.get(rejected[at]) ?? 0];
      const [mean, noHarm] = running.record(taken, left, weights[at], own.bought[at] === 1);
      if (!Number.isFinite(mean)) throw new Error("A certainty equivalent is not a finite number.");
      withdrawals.add(weights[at] * mean);
      const inside = bounds ? shareBetween(running.surplus, bounds[2 * at], bounds[2 * at + 1]) : Number.NaN;
      const cumulative = centralInterval(running.cumulative, batch.level);
      statistics.set(
        [mean, ...intervalOf(chosen[at], rejected[at]), noHarm, withdrawals.expected, ...cumulative, inside],
        at * STATISTICS.length,
      );
    }
  }
  accumulate(totals.surplus, running.cumulative);
  return {
    statistics,
    efficiency: addEfficiency(running.efficiency(), totals, batch.level),
    gains: withdrawals.close(),
  };
}

export const surplusTask: Task<Batch, BatchOutput> = defineTask<Batch, BatchOutput>(
  "welfare.surplus",
  batchSchema,
  (batch) => {
    const totals = emptyTotals(batch.draws, batch.cuts.length);
    const equivalents = new Equivalents(batch);
    return { subjects: batch.subjects.map((own) => subjectResult(own, batch, equivalents, totals)), totals };
  },
);
