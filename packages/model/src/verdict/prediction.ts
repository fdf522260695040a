// Whether a model predicts the answers better than two rules that know nothing of lotteries.
import { sum } from "@certeq/numeric/internal";
import type { Choices } from "../choices.ts";
import type { Checks, Prediction } from "./checks.ts";

/** Some answers, by the position of the option that was chosen. */
interface Tally {
  answers: number;
  /** Their log-probability if each were picked at random. */
  coin: number;
  readonly byPosition: number[];
}

function talliesOf({ subjects, subject, pairs, pair, choseLeft }: Choices): {
  everyone: Tally;
  each: Tally[];
  byQuestion: Tally[];
} {
  const empty = (): Tally => ({ answers: 0, coin: 0, byPosition: [0, 0] });
  const [everyone, each, byQuestion] = [empty(), subjects.map(empty), pairs.map(empty)];
  for (let row = 0; row < subject.length; row++) {
    for (const tally of [everyone, each[subject[row]], byQuestion[pair[row]]]) {
      tally.answers++;
      tally.coin -= Math.LN2;
      tally.byPosition[0] += choseLeft[row];
      tally.byPosition[1] += 1 - choseLeft[row];
    }
  }
  return { everyone, each, byQuestion };
}

/** Each answer is predicted by how often the others took its position, with half an answer added to each position. */
function sameSideScore({ answers, byPosition }: Tally): number {
  const total = answers - 1 + byPosition.length / 2;
  return sum(byPosition.map((count) => count * Math.log(Math.max(count - 0.5, 0.5) / total)));
}

/**
 * These are judgements. A gain of 3 is odds of 20 to 1, which luck seldom gives; a study of a few answers cannot reach
 * that, and needs a tenth of the rival's loss. Answers that are joined to the wrong questions gain more than luck, since
 * the parameters fit some of the questions' shares by chance. That is seldom 3% of the rival's loss, and seldom half of
 * `sharesGain`, which is what knowing every question's shares would gain.
 */
const [LUCKY_GAIN, SMALL_STUDY_SHARE, WRONG_JOIN_SHARE] = [3, 0.1, 0.03];

const marginOver = (rival: number, sharesGain: number): number =>
  Math.max(Math.min(LUCKY_GAIN, -rival * SMALL_STUDY_SHARE), Math.min(sharesGain / 2, -rival * WRONG_JOIN_SHARE));

/** Log-probabilities of answers, already charged for having been fitted to them. Give at least one. */
export interface Scores {
  /** For each subject, by that subject's own estimates. */
  readonly subjects?: readonly number[];
  /** Of all answers, by one estimate for everyone. */
  readonly pooled?: number;
}

/** Subjects' own estimates must also beat each subject's own favourite side. The better of the two kinds counts. */
export function judgePredictions(choices: Choices, scores: Scores): Pick<Checks, "prediction" | "unpredicted"> {
  const { everyone, each, byQuestion } = talliesOf(choices);
  const { answers, coin } = everyone;
  const ownSides = each.map(sameSideScore);
  const sharesGain = sum(byQuestion.map(sameSideScore)) - sameSideScore(everyone);
  const judged = (model: number, sameSide: number): Prediction & { surplus: number } => {
    // With one question, the shares of its answers are all that there is to predict.
    const rival = choices.pairs.length > 1 ? Math.max(coin, sameSide) : coin;
    const surplus = model - rival - (choices.pairs.length > 1 ? marginOver(rival, sharesGain) : -LUCKY_GAIN);
    return {
      model: model / answers,
      coin: coin / answers,
      sameSide: sameSide / answers,
      isBetter: surplus > 0,
      surplus,
    };
  };
  const { subjects, pooled } = scores;
  const [{ surplus: _, ...prediction }] = [
    ...(subjects ? [judged(sum(subjects), Math.max(sameSideScore(everyone), sum(ownSides)))] : []),
    ...(pooled === undefined ? [] : [judged(pooled, sameSideScore(everyone))]),
  ].sort((a, b) => b.surplus - a.surplus);
  // A single answer cannot be predicted from a subject's others.
  const isUnpredicted = (s: number): boolean =>
    subjects !== undefined && each[s].answers > 1 && !(subjects[s] > Math.max(each[s].coin, ownSides[s]));
  return { prediction, unpredicted: choices.subjects.filter((_, s) => isUnpredicted(s)) };
}
