import { Evaluator, type Model, type Pair } from "@certeq/model/internal";
import type { Batch, SubjectInput } from "./batch.ts";
import { RunningTotals } from "./running-totals.ts";

/** Certainty equivalents held at once. It bounds memory, however many draws and decisions there are. */
const MOST_VALUES = 1 << 20;
const KEPT_EVALUATORS = 8;

/** Some of a subject's lotteries, valued in every draw. */
export interface Valued {
  /** The first decision that these lotteries do not cover. */
  readonly end: number;
  /** Where each lottery's draws begin in `running.equivalents`. */
  readonly offsets: ReadonlyMap<number, number>;
}

/** The amount, if the lottery (the left of the pair) pays it for certain. */
export const sureAmount = ({ left, endowment = 0 }: Pair): number | undefined =>
  left.length === 1 ? left[0][0] + endowment : undefined;

/** Values the lotteries of a run of decisions, each distinct one once. */
export class Equivalents {
  readonly running: RunningTotals;
  readonly #model: Model;
  readonly #lotteries: readonly Pair[];
  readonly #valuedBy: readonly number[];
  readonly #draws: number;
  readonly #most: number;
  readonly #evaluators = new Map<string, Evaluator>();

  constructor({ model, lotteries, valuedBy, draws }: Batch) {
    this.#valuedBy = valuedBy;
    this.#model = model;
    this.#lotteries = lotteries;
    this.#draws = draws;
    this.#most = Math.max(2, Math.floor(MOST_VALUES / draws));
    this.running = new RunningTotals(draws, Math.min(this.#most, lotteries.length));
  }

  /** From decision `first` on, as many as fit. The result lasts until the next call. */
  from(first: number, chosen: Int32Array, rejected: Int32Array, preferences: SubjectInput["preferences"]): Valued {
    const needed = new Set<number>();
    let end = first;
    for (; end < chosen.length && needed.size + 2 <= this.#most; end++) needed.add(chosen[end]).add(rejected[end]);
    const isSure = (lottery: number): boolean => sureAmount(this.#lotteries[lottery]) !== undefined;
    const valuedBy = this.#valuedBy;
    const risky = [...needed].filter((lottery) => !isSure(lottery)).sort((a, b) => valuedBy[a] - valuedBy[b] || a - b);
    for (let at = 0; at < risky.length; ) {
      const together = risky.filter((lottery) => valuedBy[lottery] === valuedBy[risky[at]]);
      const results = this.running.equivalents.subarray(at * this.#draws);
      this.#evaluatorOf(together).over(preferences[valuedBy[risky[at]]], this.#draws, results);
      at += together.length;
    }
    const offsets = new Map(
      [...risky, ...[...needed].filter(isSure)].map((lottery, at) => [lottery, at * this.#draws]),
    );
    for (const [lottery, offset] of offsets) {
      const amount = sureAmount(this.#lotteries[lottery]);
      if (amount !== undefined) this.running.equivalents.fill(amount, offset, offset + this.#draws);
    }
    return { end, offsets };
  }

  #evaluatorOf(lotteries: readonly number[]): Evaluator {
    const key = lotteries.join();
    const pairs = lotteries.map((lottery) => this.#lotteries[lottery]);
    const evaluator = this.#evaluators.get(key) ?? new Evaluator(this.#model, pairs, "ce");
    if (this.#evaluators.size >= KEPT_EVALUATORS) this.#evaluators.clear();
    this.#evaluators.set(key, evaluator);
    return evaluator;
  }
}
