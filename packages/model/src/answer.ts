// Answers as users state them, and as the numbers that a study holds.
import { InputError } from "@certeq/task";
import type { AttributeValue } from "./attributes.ts";
import type { Pair } from "./lottery.ts";
import {
  isPair,
  isValuation,
  type Menu,
  type PriceList,
  possibleAnswers,
  prizeRange,
  type Question,
  type Valuation,
} from "./question.ts";

interface BySubject {
  readonly sid: string;
  /** Whatever else describes the answer or its subject, such as a treatment. Covariates may name these. */
  readonly attributes?: Readonly<Record<string, AttributeValue | boolean>>;
}

/** One decision between two lotteries, or `n` of them. */
export interface Choice extends Pair, BySubject {
  /** 1 for left, 0 for right, 0.5 for indifference counted as half a choice each way. With `n`, the share of left. */
  readonly choseLeft: number;
  readonly n?: number;
}

export interface MenuChoice extends Menu, BySubject {
  /** A position in `options`, from 0. */
  readonly chosen: number;
}

export interface ListChoice extends PriceList, BySubject {
  /** Left was chosen in this many rows, and then right. */
  readonly leftCount: number;
}

/** A certainty equivalent, or bounds on it. One bound may be infinite. */
export type StatedValue = Valuation &
  BySubject &
  ({ readonly ce: number } | { readonly ceLow: number; readonly ceHigh: number });

export type Answer = Choice | MenuChoice | ListChoice | StatedValue;

/** An answer without its question. Each kind of question says what the number means. */
export interface AnswerValue {
  /** Always finite. For bounds on a certainty equivalent it is the lower one, unless that is infinite. */
  readonly answer: number;
  /** The other of those bounds. */
  readonly otherBound?: number;
}

export function valueBetween(low: number, high: number): AnswerValue {
  if (!(low <= high)) throw new InputError(`the bounds ${low} and ${high} are not in rising order`);
  const [answer, otherBound] = Number.isFinite(low) ? [low, high] : [high, low];
  if (!Number.isFinite(answer)) throw new InputError("a certainty equivalent needs a finite value or bound");
  return low === high ? { answer } : { answer, otherBound };
}

export const boundsOf = ({ answer, otherBound = answer }: AnswerValue): [low: number, high: number] =>
  otherBound < answer ? [otherBound, answer] : [answer, otherBound];

/**
 * Where an answer lies between its question's extremes, from 0 to 1: for a pair or a list the share of left, for a menu
 * from the first option to the last, and for a valuation from the lowest prize to the highest.
 */
export function placeOfAnswer(question: Question, value: AnswerValue): number {
  if (!isValuation(question)) return value.answer / (possibleAnswers(question) - 1);
  const [lowest, range] = [question.lottery[0][0], prizeRange(question.lottery)];
  const [low, high] = boundsOf(value).map((bound) => (bound - lowest) / range);
  return ((low === -Infinity ? Math.min(0, high) : low) + (high === Infinity ? Math.max(1, low) : high)) / 2;
}

/** The answer that picks a menu's option. A menu of two is held as a pair, whose first option is the left. */
export const answerForOption = (position: number, options: number): number => (options === 2 ? 1 - position : position);

/**
 * How many of `n` choices a share stands for. It must be a whole number, as far as the share's digits can show:
 * 0.33 of 3 is 1. A half is not rounded, since 0.5 of 3 is more likely a mistake.
 */
export function countOfShare(share: number, n: number): number {
  if (!(Number.isInteger(n) && n >= 1)) throw new InputError(`n is ${n}, not a whole number of choices from 1 up`);
  if (!(share >= 0 && share <= 1)) throw new InputError(`the share ${share} is not between 0 and 1`);
  const count = Math.round(share * n);
  const decimals = [2, 3, 4, 5].find((own) => Math.abs(share - Number(share.toFixed(own))) < 1e-7) ?? 6;
  if (Math.abs(share - count / n) <= 0.5 * 10 ** -decimals + 1e-7) return count;
  throw new InputError(`a share of ${share} of ${n} choices is ${Number((share * n).toPrecision(6))}, no whole number`);
}

function checkedPosition(value: number, name: string, question: Question): number {
  const last = possibleAnswers(question) - 1;
  if (Number.isInteger(value) && value >= 0 && value <= last) return value;
  throw new InputError(`${name} is ${value}, not a whole number from 0 to ${last}`);
}

/** The value of one answer, for its question once that is clean. */
export function valueOfAnswer(given: Answer): AnswerValue {
  if (isPair(given)) {
    if ([0, 0.5, 1].includes(given.choseLeft)) return { answer: given.choseLeft };
    throw new InputError(`choseLeft is ${given.choseLeft}, not 1, 0 or 0.5`);
  }
  if ("options" in given)
    return { answer: answerForOption(checkedPosition(given.chosen, "chosen", given), given.options.length) };
  if ("rows" in given) return { answer: checkedPosition(given.leftCount, "leftCount", given) };
  return "ce" in given ? valueBetween(given.ce, given.ce) : valueBetween(given.ceLow, given.ceHigh);
}

/** The inverse of `valueOfAnswer`. */
export function statedAnswer(sid: string, question: Question, value: AnswerValue): Answer {
  const { answer } = value;
  if (isPair(question)) return { sid, ...question, choseLeft: answer };
  if (!isValuation(question))
    return "options" in question ? { sid, ...question, chosen: answer } : { sid, ...question, leftCount: answer };
  const [ceLow, ceHigh] = boundsOf(value);
  return { sid, ...question, ...(ceLow === ceHigh ? { ce: answer } : { ceLow, ceHigh }) };
}
