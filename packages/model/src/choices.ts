import { InputError } from "@certeq/task";
import { cleanPair, type Pair, pairKey } from "./lottery.ts";

/** One decision between two lotteries. */
export interface Choice extends Pair {
  readonly sid: string;
  /** 1 for left, 0 for right, 0.5 for indifference counted as half a choice each way. */
  readonly choseLeft: number;
}

/** A study's choices by column. Rows keep the order given; the numbering of subjects and pairs ignores that order. */
export interface Choices {
  /** Distinct ids, sorted by `compareIds`. */
  readonly subjects: readonly string[];
  /** Distinct clean pairs. */
  readonly pairs: readonly Pair[];
  /** For each row, a position in `subjects`. */
  readonly subject: Int32Array;
  /** For each row, a position in `pairs`. */
  readonly pair: Int32Array;
  readonly choseLeft: Float32Array;
}

/** Columns that describe subjects: name, then one value for each of `Choices.subjects`, null where missing. */
export type Covariates = Readonly<Record<string, readonly (number | string | null)[]>>;

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const padDigits = (id: string): string => id.replace(/\d+/g, (digits) => digits.padStart(24, "0"));

/** Orders ids as people do (2 before 10), alike in every locale. */
export function compareIds(a: string, b: string): number {
  return compareText(padDigits(a), padDigits(b)) || compareText(a, b);
}

/** Numbers the distinct keys in sorted order, and gives each row its key's number. */
class Numbering {
  readonly #firstSeen = new Map<string, number>();
  readonly #rows: number[] = [];

  /** Returns the key's place in order of first appearance. */
  add(key: string): number {
    const place = this.#firstSeen.get(key) ?? this.#firstSeen.size;
    this.#firstSeen.set(key, place);
    this.#rows.push(place);
    return place;
  }

  sorted(compare: (a: string, b: string) => number): { entries: [string, number][]; rows: Int32Array } {
    const entries = [...this.#firstSeen].sort((a, b) => compare(a[0], b[0]));
    const rank = new Int32Array(entries.length);
    for (const [position, [, place]] of entries.entries()) rank[place] = position;
    return { entries, rows: Int32Array.from(this.#rows, (place) => rank[place]) };
  }
}

function checkedPair(choice: Choice, row: number): Pair {
  try {
    if (![0, 0.5, 1].includes(choice.choseLeft))
      throw new InputError(`choseLeft is ${choice.choseLeft}, not 1, 0 or 0.5`);
    return cleanPair(choice);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Choice ${row}: ${error.message}.`) : error;
  }
}

export function choicesFrom(rows: Iterable<Choice>): Choices {
  const subjectNumbers = new Numbering();
  const pairNumbers = new Numbering();
  const distinctPairs: Pair[] = [];
  const choseLeft: number[] = [];
  for (const choice of rows) {
    const pair = checkedPair(choice, choseLeft.length + 1);
    distinctPairs[pairNumbers.add(pairKey(pair))] ??= pair;
    subjectNumbers.add(String(choice.sid));
    choseLeft.push(choice.choseLeft);
  }
  const subjects = subjectNumbers.sorted(compareIds);
  const pairs = pairNumbers.sorted(compareText);
  return {
    subjects: subjects.entries.map(([sid]) => sid),
    pairs: pairs.entries.map(([, place]) => distinctPairs[place]),
    subject: subjects.rows,
    pair: pairs.rows,
    choseLeft: Float32Array.from(choseLeft),
  };
}

export function* choiceRows({ subjects, pairs, subject, pair, choseLeft }: Choices): Generator<Choice> {
  for (let row = 0; row < subject.length; row++) {
    yield { sid: subjects[subject[row]], ...pairs[pair[row]], choseLeft: choseLeft[row] };
  }
}

/** Each subject's row numbers, sorted by pair and choice so that the order of the file does not matter. */
export function rowsBySubject({ subjects, subject, pair, choseLeft }: Choices): number[][] {
  const rows = subjects.map((): number[] => []);
  for (let row = 0; row < subject.length; row++) rows[subject[row]].push(row);
  for (const own of rows) own.sort((a, b) => pair[a] - pair[b] || choseLeft[a] - choseLeft[b]);
  return rows;
}
