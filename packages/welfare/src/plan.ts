import { lotteriesOf, type Pair, pairKey } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import { batchesByWork, InputError } from "@certeq/task/internal";
import type { Batch, SubjectInput } from "./batch.ts";
import type { Decision, Decisions } from "./decisions.ts";

/** Withdrawal is tried after every period, or after this many evenly spaced ones: each costs memory in every draw. */
const MOST_CUTS = 60;
/** Draws times decisions in a task, a decision counting for at least `LEAST_DRAWS`. */
const BATCH_WORK = 8_000_000;
const LEAST_DRAWS = 400;
/** A subject's own draws cost about as much as this many decisions. */
const SUBJECT_WORK = 8;

export function periodsOf({ bySubject }: Decisions): number[] {
  const periods = new Set<number>();
  for (const own of bySubject.values()) for (const { period } of own) periods.add(period);
  return [...periods].sort((a, b) => a - b);
}

/** The periods after which withdrawal is tried. */
export function cutsOf(periods: readonly number[], withdrawAfter?: number): number[] {
  const [first, last] = [periods[0], periods[periods.length - 1]];
  if (withdrawAfter !== undefined && !(withdrawAfter >= first && withdrawAfter < last)) {
    throw new InputError(
      `The periods run from ${first} to ${last}, so a withdrawal after period ${withdrawAfter} has no decisions ${withdrawAfter < first ? "before" : "after"} it. Choose a period before the last.`,
    );
  }
  const count = Math.min(MOST_CUTS, periods.length - 1);
  const cuts = tabulate(count, (n) => periods[Math.round((n * (periods.length - 2)) / Math.max(1, count - 1))]);
  return [...new Set([...cuts, ...(withdrawAfter === undefined ? [] : [withdrawAfter])])].sort((a, b) => a - b);
}

/** Numbers the distinct lotteries of one batch. A lottery that is valued by several preferences has a number for each. */
class Lotteries {
  readonly list: Pair[] = [];
  readonly valuedBy: number[] = [];
  readonly #byKey = new Map<string, number>();
  readonly #byPair: Map<Pair, number[]>[] = [];

  /** The numbers of the pair's left and right lottery. */
  of(pair: Pair, valuedBy: number): number[] {
    this.#byPair[valuedBy] ??= new Map();
    const numbers = this.#byPair[valuedBy].get(pair) ?? lotteriesOf(pair).map((own) => this.#number(own, valuedBy));
    this.#byPair[valuedBy].set(pair, numbers);
    return numbers;
  }

  #number(lottery: Pair, valuedBy: number): number {
    const key = `${valuedBy} ${pairKey(lottery)}`;
    const number = this.#byKey.get(key) ?? this.list.push(lottery) - 1;
    this.#byKey.set(key, number);
    this.valuedBy[number] = valuedBy;
    return number;
  }
}

export interface SubjectDecisions extends Pick<SubjectInput, "preferences" | "bounds"> {
  readonly decisions: readonly Decision[];
  /** For each decision, a position in `preferences`. Default 0. */
  readonly valuedBy?: readonly number[];
}

function subjectInput(
  { decisions, valuedBy, ...given }: SubjectDecisions,
  lotteries: Lotteries,
  weightOf: (period: number) => number,
): SubjectInput {
  const sides = (taken: boolean): Int32Array =>
    Int32Array.from(
      decisions,
      ({ pair, choseLeft }, at) => lotteries.of(pair, valuedBy?.[at] ?? 0)[choseLeft === taken ? 0 : 1],
    );
  return {
    ...given,
    chosen: sides(true),
    rejected: sides(false),
    bought: Uint8Array.from(decisions, ({ choseLeft }) => Number(choseLeft)),
    periods: Float64Array.from(decisions, ({ period }) => period),
    weights: Float64Array.from(decisions, ({ period }) => weightOf(period)),
  };
}

/** Takes subjects only as each batch is wanted, so that draws made for them are not all held at once. */
export function* surplusBatches(
  everyone: Iterable<SubjectDecisions>,
  common: Omit<Batch, "lotteries" | "valuedBy" | "subjects">,
  weightOf: (period: number) => number,
): Generator<Batch> {
  const workOf = ({ decisions, preferences }: SubjectDecisions): number =>
    (decisions.length + SUBJECT_WORK * preferences.length) * Math.max(common.draws, LEAST_DRAWS);
  for (const some of batchesByWork(everyone, workOf, BATCH_WORK)) {
    const lotteries = new Lotteries();
    const subjects = some.map((own) => subjectInput(own, lotteries, weightOf));
    yield { ...common, lotteries: lotteries.list, valuedBy: lotteries.valuedBy, subjects };
  }
}
