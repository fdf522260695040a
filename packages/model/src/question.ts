// The kinds of question. A subject answers each by comparing lotteries, and `comparisonsOf` says which.
import { InputError } from "@certeq/task";
import * as z from "zod";
import {
  cleanEndowment,
  cleanLottery,
  cleanPair,
  type Lottery,
  lotteryKey,
  lotterySchema,
  type Pair,
  pairKey,
  pairSchema,
} from "./lottery.ts";

/** One of several lotteries is picked. The answer is its position, from 0. */
export interface Menu {
  readonly options: readonly Lottery[];
  readonly endowment?: number;
}

/** Left is chosen in the first rows, and right in the rest. The answer is the number of rows with left. */
export interface PriceList {
  readonly rows: readonly Pick<Pair, "left" | "right">[];
  readonly endowment?: number;
}

/** The answer is the lottery's certainty equivalent, which like the prizes leaves out the endowment. */
export interface Valuation {
  readonly lottery: Lottery;
  readonly endowment?: number;
}

/** The answer to a pair is 1 for left and 0 for right. */
export type Question = Pair | Menu | PriceList | Valuation;

export const QUESTION_KINDS = ["pair", "menu", "list", "valuation"] as const;
export type QuestionKind = (typeof QUESTION_KINDS)[number];

export const KIND_NAMES: Record<QuestionKind, string> = {
  pair: "pair",
  menu: "menu",
  list: "price list",
  valuation: "certainty equivalent",
};

/** The most options of a menu, or rows of a price list. */
export const MAX_OPTIONS = 1001;

export const isPair = (question: Question): question is Pair => "left" in question;
export const isValuation = (question: Question): question is Valuation => "lottery" in question;

export function kindOf(question: Question): QuestionKind {
  if (isPair(question)) return "pair";
  return "options" in question ? "menu" : "rows" in question ? "list" : "valuation";
}

const endowment = z.number().optional();

export const questionSchema: z.ZodType<Question> = z.union(
  [
    pairSchema,
    z.object({ options: z.array(lotterySchema), endowment }),
    z.object({ rows: z.array(z.object({ left: lotterySchema, right: lotterySchema })), endowment }),
    z.object({ lottery: lotterySchema, endowment }),
  ],
  "expected lotteries as left and right, as options, as rows of left and right, or as one lottery to value",
);

function checkLength(length: number, least: number, whole: string, parts: string): void {
  if (length >= least && length <= MAX_OPTIONS) return;
  throw new InputError(`a ${whole} needs from ${least} to ${MAX_OPTIONS} ${parts}, and this one has ${length}`);
}

/** Cleans each lottery. A menu of two and a list of one row become the pair that they are. */
export function cleanQuestion(question: Question): Required<Question> {
  if (isPair(question)) return cleanPair(question);
  const endowment = cleanEndowment(question.endowment);
  if ("options" in question) {
    checkLength(question.options.length, 2, "menu", "options");
    const options = question.options.map(cleanLottery);
    return options.length === 2 ? { left: options[0], right: options[1], endowment } : { options, endowment };
  }
  if ("rows" in question) {
    checkLength(question.rows.length, 1, "price list", "rows");
    const rows = question.rows.map(({ left, right }) => ({ left: cleanLottery(left), right: cleanLottery(right) }));
    return rows.length === 1 ? { ...rows[0], endowment } : { rows, endowment };
  }
  const lottery = cleanLottery(question.lottery);
  if (lottery.length < 2) throw new InputError("the lottery has only one prize, so there is nothing to value");
  return { lottery, endowment };
}

export function lotteriesIn(question: Question): readonly Lottery[] {
  if (isPair(question)) return [question.left, question.right];
  if ("options" in question) return question.options;
  return "rows" in question ? question.rows.flatMap(({ left, right }) => [left, right]) : [question.lottery];
}

/** Each prize of each lottery, without the endowment. */
export const prizesIn = (question: Question): number[] =>
  lotteriesIn(question).flatMap((lottery) => lottery.map(([prize]) => prize));

/** Equal for equal clean questions, and for no others. */
export function questionKey(question: Question): string {
  if (isPair(question)) return pairKey(question);
  return [kindOf(question), ...lotteriesIn(question).map(lotteryKey), question.endowment ?? 0].join("|");
}

/** How many answers the question allows. A valuation allows any number as its answer. */
export function possibleAnswers(question: Question): number {
  if (isPair(question)) return 2;
  return "options" in question ? question.options.length : "rows" in question ? question.rows.length + 1 : Infinity;
}

/** The highest prize of a clean lottery, less the lowest. */
export const prizeRange = (lottery: Lottery): number => lottery[lottery.length - 1][0] - lottery[0][0];

/** Two lotteries, or one alone if `right` is empty. */
export interface Comparison extends Pair {
  /** The lowest and highest prize of a menu, which give the range of utility for all its options. */
  readonly context?: readonly number[];
}

/** In a menu or a price list, comparison k sets answer k + 1, on the left, against answer k. */
export function comparisonsOf(question: Question): readonly Comparison[] {
  if (isPair(question)) return [question];
  const { endowment } = question;
  if ("rows" in question) return question.rows.map((row) => ({ ...row, endowment }));
  if (isValuation(question)) return [{ left: question.lottery, right: [], endowment }];
  const { options } = question;
  const prizes = prizesIn(question);
  const context = [Math.min, Math.max].map((pick) => prizes.reduce((a, b) => pick(a, b)));
  return options.slice(1).map((left, k) => ({ left, right: options[k], endowment, context }));
}

/** The questions, if all are pairs. `user` is what needs them, as the subject of a sentence. */
export function onlyPairs(questions: readonly Question[], user: string): readonly Pair[] {
  const other = questions.find((question) => !isPair(question));
  if (!other) return questions as readonly Pair[];
  throw new InputError(`${user} takes only pairs of lotteries, and not a ${KIND_NAMES[kindOf(other)]}.`);
}
