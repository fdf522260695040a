import { answerAt, type Choices, rowsBySubject } from "./choices.ts";
import { questionKey } from "./question.ts";

/** Each subject's answers as text. The endowment is left out: it is an assumption, on which two fits may differ. */
function answersOf(choices: Choices): string[] {
  const keys = choices.questions.map((question) => questionKey({ ...question, endowment: 0 }));
  return rowsBySubject(choices).map((rows) =>
    rows
      .map((row) => `${keys[choices.question[row]]} ${choices.answer[row]} ${answerAt(choices, row).otherBound}`)
      .sort()
      .join(),
  );
}

/** How two sets of choices differ, in a few words. Undefined if the same subjects gave the same answers. */
export function differenceBetween(first: Choices, second: Choices): string | undefined {
  if (first === second) return undefined;
  if (first.subjects.length !== second.subjects.length) {
    return `${first.subjects.length} subjects against ${second.subjects.length}`;
  }
  const [expected, found] = [first, second].map(answersOf);
  const differing = second.subjects.find((sid, s) => sid !== first.subjects[s] || found[s] !== expected[s]);
  return differing === undefined ? undefined : `they first differ at subject ${differing}`;
}
