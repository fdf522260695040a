import { defineTask, type Task } from "@certeq/task";
import {
  type Batch,
  batchSchema,
  type Case,
  emptyTotals,
  FINDINGS,
  type Judgement,
  type Ruling,
  type Totals,
} from "./batch.ts";
import { Equivalents, sureAmount } from "./equivalents.ts";
import { centralInterval, type Summary, summarise } from "./interval.ts";
import { accumulate, type Ledger } from "./ledger.ts";

function shareBetween(values: Float64Array, low: number, high: number): number {
  let inside = 0;
  for (let n = 0; n < values.length; n++) inside += Number(values[n] >= low && values[n] <= high);
  return inside / values.length;
}

/** A sure amount only shifts a surplus, so decisions about the same risky lotteries share one interval. */
function intervalFinder({ lotteries, level }: Batch, ledger: Ledger): (chosen: number, rejected: number) => number[] {
  const known = new Map<string, number[]>();
  return (chosen, rejected) => {
    if (ledger.surplus.length === 1) return centralInterval(ledger.surplus, level);
    const [gets, forgoes] = [sureAmount(lotteries[chosen]), sureAmount(lotteries[rejected])];
    const key = `${gets === undefined ? chosen : ""} ${forgoes === undefined ? rejected : ""}`;
    const shift = (gets ?? 0) - (forgoes ?? 0);
    const unshifted = known.get(key) ?? centralInterval(ledger.surplus, level).map((end) => end - shift);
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
  readonly #ledger: Ledger;
  readonly #totals: Totals;
  readonly #open: (readonly Float64Array[])[] = [];
  #own: Float64Array[] | undefined;
  #cut = 0;
  #turnover = 0;

  constructor(batch: Batch, ledger: Ledger, totals: Totals) {
    this.#batch = batch;
    this.#ledger = ledger;
    this.#totals = totals;
  }

  /** Takes in a decision's expected, discounted surplus. */
  enter(surplus: number): void {
    this.expected += surplus;
    this.#turnover += Math.abs(surplus);
  }

  /** Decides on each cut before `period`, from the expected cumulative surplus so far. */
  decideBefore(period: number): void {
    const { cuts, draws, withdrawAfter } = this.#batch;
    for (; cuts[this.#cut] < period; this.#cut++) {
      if (this.expected >= -ROUNDING * this.#turnover) continue;
      this.#totals.withdrawn[this.#cut]++;
      const isAsked = cuts[this.#cut] === withdrawAfter;
      if (isAsked) this.#own = [new Float64Array(draws), new Float64Array(draws)];
      if (period === Infinity) continue;
      this.#begin([this.#totals.zeroed[this.#cut], this.#totals.uninsured[this.#cut]]);
      if (isAsked && this.#own) this.#begin(this.#own);
    }
  }

  close(): Ruling["gains"] {
    this.decideBefore(Infinity);
    for (const gains of this.#open) this.#post(gains, -1);
    const { level } = this.#batch;
    return this.#own && [summarise(this.#own[0], level), summarise(this.#own[1], level)];
  }

  #begin(gains: readonly Float64Array[]): void {
    this.#open.push(gains);
    this.#post(gains, 1);
  }

  #post([zeroed, uninsured]: readonly Float64Array[], sign: 1 | -1): void {
    accumulate(zeroed, this.#ledger.cumulative, sign);
    accumulate(uninsured, this.#ledger.purchases, sign);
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

function judge(own: Case, batch: Batch, equivalents: Equivalents, totals: Totals): Ruling {
  const { chosen, rejected, weights, bounds } = own;
  const { ledger } = equivalents;
  ledger.clear();
  const intervalOf = intervalFinder(batch, ledger);
  const withdrawals = new Withdrawals(batch, ledger, totals);
  const findings = new Float64Array(chosen.length * FINDINGS.length);
  for (let at = 0; at < chosen.length; ) {
    const { end, offsets } = equivalents.from(at, chosen, rejected, own.columns);
    for (; at < end; at++) {
      withdrawals.decideBefore(own.periods[at]);
      const [taken, left] = [offsets.get(chosen[at]) ?? 0, offsets.get(rejected[at]) ?? 0];
      const [mean, noHarm] = ledger.record(taken, left, weights[at], own.bought[at] === 1);
      if (!Number.isFinite(mean)) throw new Error("A certainty equivalent is not a finite number.");
      withdrawals.enter(weights[at] * mean);
      const inside = bounds ? shareBetween(ledger.surplus, bounds[2 * at], bounds[2 * at + 1]) : Number.NaN;
      const running = centralInterval(ledger.cumulative, batch.level);
      findings.set(
        [mean, ...intervalOf(chosen[at], rejected[at]), noHarm, withdrawals.expected, ...running, inside],
        at * FINDINGS.length,
      );
    }
  }
  accumulate(totals.surplus, ledger.cumulative);
  return {
    findings,
    efficiency: addEfficiency(ledger.efficiency(), totals, batch.level),
    gains: withdrawals.close(),
  };
}

export const judgeTask: Task<Batch, Judgement> = defineTask<Batch, Judgement>("welfare.judge", batchSchema, (batch) => {
  const totals = emptyTotals(batch.draws, batch.cuts.length);
  const equivalents = new Equivalents(batch.model, batch.lotteries, batch.draws);
  return { rulings: batch.cases.map((own) => judge(own, batch, equivalents, totals)), totals };
});
