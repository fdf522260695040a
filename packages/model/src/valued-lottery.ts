import { InputError, parseInput } from "@certeq/task/internal";
import { cleanLottery, type Lottery, lotterySchema, type Pair } from "./lottery.ts";
import { prizesIn, type Question } from "./question.ts";

const WHAT = "The lottery of the certainty equivalent";

function checked(lottery: Lottery): Lottery {
  const parsed = parseInput(lotterySchema, lottery, WHAT);
  try {
    return cleanLottery(parsed);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${WHAT}: ${error.message}.`) : error;
  }
}

/** The lowest and the highest prize. */
export function extremePrizes(questions: readonly Question[]): number[] {
  const prizes = questions.flatMap(prizesIn);
  return [Math.min, Math.max].map((pick) => prizes.reduce((a, b) => pick(a, b)));
}

/** The lottery whose certainty equivalent counts. By default an even chance of the extreme prizes in `context`. */
export function valuedLottery(context: readonly Question[], given: { lottery?: Lottery; endowment?: number }): Pair {
  const { endowment = context[0].endowment ?? 0 } = given;
  const left = checked(given.lottery ?? extremePrizes(context).map((prize) => [prize, 0.5] as const));
  if (left.length < 2) throw new InputError(`${WHAT} needs two prizes or more.`);
  return { left, right: [], endowment };
}
