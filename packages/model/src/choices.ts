import { InputError } from "@certeq/task";
import { AttributeRows, type Attributes, type AttributeValue, attributesAt } from "./attributes.ts";
import { cleanPair, type Pair, pairKey } from "./lottery.ts";

/** One decision between two lotteries. */
export interface Choice extends Pair {
  readonly sid: string;
  /** 1 for left, 0 for right, 0.5 for indifference counted as half a choice each way. */
  readonly choseLeft: number;
  /** Whatever else describes the answer or its subject, such as a treatment. Covariates may name these. */
  readonly attributes?: Readonly<Record<string, AttributeValue | boolean>>;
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
  /** Other columns, row by row. From a table: those that vary within a subject, and the question's id. */
  readonly attributes?: Attributes;
}

/** Columns that describe subjects: name, then one value for each of `Choices.subjects`, null where missing. */
export type Covariates = Readonly<Record<string, readonly (number | string | null)[]>>;

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
const padDigits = (id: string): string => id.replace(/\d+/g, (digits) => digits.padStart(24, "0"));

/** Orders ids as people do (2 before 10), alike in every locale. */
export function compareIds(a: string, b: string): number {
  return compareText(padDigits(a), padDigits(b)) || compareText(a, b);
}

/** The first of each distinct key in sorted order, and each row's place among those. */
function renumber(
  keys: readonly string[],
  rows: Int32Array,
  compare: (a: string, b: string) => number,
): { kept: number[]; rows: Int32Array } {
  const kept: number[] = [];
  const rank = new Int32Array(keys.length);
  for (const place of keys.map((_, i) => i).sort((a, b) => compare(keys[a], keys[b]))) {
    if (kept.length === 0 || keys[kept[kept.length - 1]] !== keys[place]) kept.push(place);
    rank[place] = kept.length - 1;
  }
  return { kept, rows: rows.map((place) => rank[place]) };
}

/** Makes `Choices` of columns whose ids and clean pairs may be in any order and may repeat. */
export function sortedChoices({ subjects, pairs, subject, pair, choseLeft, attributes }: Choices): Choices {
  const byId = renumber(subjects, subject, compareIds);
  const byPair = renumber(pairs.map(pairKey), pair, compareText);
  return {
    subjects: byId.kept.map((place) => subjects[place]),
    pairs: byPair.kept.map((place) => pairs[place]),
    subject: byId.rows,
    pair: byPair.rows,
    choseLeft,
    ...(attributes && { attributes }),
  };
}

/** Keeps the first value of each key, and gives each row that value's place. */
class Distinct<Value> {
  readonly values: Value[] = [];
  readonly rows: number[] = [];
  readonly #places = new Map<string, number>();

  add(key: string, value: Value): void {
    const place = this.#places.get(key) ?? this.values.push(value) - 1;
    this.#places.set(key, place);
    this.rows.push(place);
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
  const subjects = new Distinct<string>();
  const pairs = new Distinct<Pair>();
  const choseLeft: number[] = [];
  const attributes = new AttributeRows();
  for (const choice of rows) {
    const pair = checkedPair(choice, choseLeft.length + 1);
    pairs.add(pairKey(pair), pair);
    subjects.add(String(choice.sid), String(choice.sid));
    choseLeft.push(choice.choseLeft);
    attributes.add(choice.attributes);
  }
  return sortedChoices({
    subjects: subjects.values,
    pairs: pairs.values,
    subject: Int32Array.from(subjects.rows),
    pair: Int32Array.from(pairs.rows),
    choseLeft: Float32Array.from(choseLeft),
    ...attributes.finish(),
  });
}

export function* choiceRows({ subjects, pairs, subject, pair, choseLeft, attributes }: Choices): Generator<Choice> {
  for (let row = 0; row < subject.length; row++) {
    yield {
      sid: subjects[subject[row]],
      ...pairs[pair[row]],
      choseLeft: choseLeft[row],
      ...attributesAt(attributes, row),
    };
  }
}

/** Each subject's row numbers, sorted by pair and choice so that the order of the file does not matter. */
export function rowsBySubject({ subjects, subject, pair, choseLeft }: Choices): number[][] {
  const rows = subjects.map((): number[] => []);
  for (let row = 0; row < subject.length; row++) rows[subject[row]].push(row);
  for (const own of rows) own.sort((a, b) => pair[a] - pair[b] || choseLeft[a] - choseLeft[b]);
  return rows;
}
