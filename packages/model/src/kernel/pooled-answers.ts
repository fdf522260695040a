import { answerAt, type Choices, rowsBySubject } from "../choices.ts";
import type { Model } from "../model.ts";
import { isPair, isValuation, MAX_OPTIONS } from "../question.ts";
import { type PackedTables, packTables } from "./pack.ts";
import type { CountedAnswer } from "./runs.ts";

/** Equal answers among the given rows become one, and the result does not depend on their order. */
export function pooledRows(choices: Choices, rows: readonly number[]): CountedAnswer[] {
  const pooled = new Map<number | string, { question: number; answer: number; otherBound?: number; halves: number }>();
  const count = (question: number, answer: number, halves: number, otherBound?: number): void => {
    const key = isValuation(choices.questions[question])
      ? `${question} ${answer} ${otherBound}`
      : question * (MAX_OPTIONS + 1) + answer;
    const known = pooled.get(key);
    if (known) known.halves += halves;
    else if (halves > 0) pooled.set(key, { question, answer, otherBound, halves });
  };
  for (const row of rows) {
    const [question, { answer, otherBound }] = [choices.question[row], answerAt(choices, row)];
    if (answer === 0.5 && isPair(choices.questions[question])) for (const side of [1, 0]) count(question, side, 1);
    else count(question, answer, 2, otherBound);
  }
  return [...pooled.values()].sort(
    (a, b) =>
      a.halves - b.halves ||
      a.question - b.question ||
      b.answer - a.answer ||
      (a.otherBound ?? a.answer) - (b.otherBound ?? b.answer),
  );
}

/** One table for each subject. */
export function packChoices(model: Model, choices: Choices): PackedTables {
  return packTables(
    model,
    "index",
    choices.questions,
    rowsBySubject(choices).map((rows) => pooledRows(choices, rows)),
  );
}
