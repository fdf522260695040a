// Two rules that know nothing of lotteries: answering at random, and always giving the same answer.
import { mean, sum, tabulate } from "@certeq/numeric/internal";
import { boundsOf, placeOfAnswer } from "../answer.ts";
import { answerAt, type Choices } from "../choices.ts";
import { isPair, isValuation, possibleAnswers, prizeRange, type Valuation } from "../question.ts";

/** The rules' log-probabilities of some answers. */
export interface Rivals {
  readonly answers: number;
  readonly coin: number;
  readonly sameSide: number;
  /** Add this to a model's log-likelihood, so that it does not depend on the unit of money. */
  readonly offset: number;
}

/** A stated value is scored as an interval of this share of its lottery's range. */
const GRAIN = 0.1;
/** Only lotteries whose expected values lie this far apart in their ranges ought to be valued differently. */
const LEAST_SPREAD = 0.25;

/** Each choice is predicted by how often the others took its side, with half a choice added to each side. */
function sameSideScore(left: number, right: number): number {
  return sum([left, right].map((count) => count && count * Math.log(Math.max(count - 0.5, 0.5) / (left + right))));
}

/** The log density of places in the range under one normal, charged for its two parameters. */
function samePlaceScore(places: readonly number[]): number {
  const centre = mean(places);
  const variance = Math.max(mean(places.map((place) => (place - centre) ** 2)), GRAIN ** 2 / 12);
  return (-places.length * (1 + Math.log(2 * Math.PI * variance))) / 2 - 2;
}

const expectedPlace = (question: Valuation): number =>
  placeOfAnswer(question, { answer: sum(question.lottery.map(([prize, p]) => prize * p)) });

/**
 * At random, each answer of a question is as likely as another, and so is each value between a lottery's prizes.
 * The same position in every menu or price list can be a true preference, so there the second rule is only the first.
 */
function rivalsOf(choices: Choices, rows: readonly number[]): Rivals {
  const places: number[] = [];
  let [left, right, others, offset, lowest, highest] = [0, 0, 0, 0, 1, 0];
  for (const row of rows) {
    const question = choices.questions[choices.question[row]];
    if (isPair(question)) {
      left += choices.answer[row];
      right += 1 - choices.answer[row];
    } else if (isValuation(question)) {
      const [value, range] = [answerAt(choices, row), prizeRange(question.lottery)];
      const place = placeOfAnswer(question, value);
      const [low, high] = boundsOf(value);
      // An open interval counts as far as the prizes reach.
      const reach = 2 * Math.abs(place - placeOfAnswer(question, { answer: value.answer }));
      others += Math.log(Math.min(1, reach || GRAIN));
      if (low === high) offset += Math.log(GRAIN * range);
      places.push(place);
      [lowest, highest] = [Math.min(lowest, expectedPlace(question)), Math.max(highest, expectedPlace(question))];
    } else others -= Math.log(possibleAnswers(question));
  }
  const samePlace = highest - lowest >= LEAST_SPREAD ? Math.max(0, samePlaceScore(places)) : 0;
  const coin = others - (left + right) * Math.LN2;
  return { answers: rows.length, coin, sameSide: others + samePlace + sameSideScore(left, right), offset };
}

/** For each of `count` groups of answers. `group` gives each row's. */
export function rivalsBy(choices: Choices, group: Int32Array, count: number): Rivals[] {
  const rows = tabulate(count, (): number[] => []);
  for (let row = 0; row < group.length; row++) rows[group[row]].push(row);
  return rows.map((own) => rivalsOf(choices, own));
}
