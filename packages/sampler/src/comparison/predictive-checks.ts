// Posterior predictive checks: features of the answers, beside the same features of answers simulated from the fit.
import {
  answerAt,
  type Choices,
  isPair,
  isValuation,
  type Posterior,
  placeOfAnswer,
  possibleAnswers,
  priceListsOf,
  questionKey,
  SHORTEST_LIST,
} from "@certeq/model/internal";
import { mean, quantiles, tabulate } from "@certeq/numeric/internal";
import { replicateAnswers } from "./replicated-answers.ts";

/** A share, with its mean and its central 90% range over the simulated studies. */
export interface CheckedShare {
  /** How many cases it is a share of. */
  readonly cases: number;
  readonly observed: number;
  readonly predicted: number;
  readonly low: number;
  readonly high: number;
}

export interface PredictiveChecks {
  readonly studies: number;
  /** Mean places of the answers, which for pairs are shares choosing left, in the order of the questions and subjects. */
  readonly byQuestion: readonly CheckedShare[];
  readonly bySubject: readonly CheckedShare[];
  /** For each menu and price list in turn, the share of each of its answers, or of each band of them if there are many. */
  readonly byAnswer: readonly CheckedShare[];
  /** Among a subject's repeats of a pair, on either side: the share answered as the time before. */
  readonly consistency?: CheckedShare;
  /** Among the price lists that subjects filled in: the share with more than one switch. */
  readonly multipleSwitching?: CheckedShare & { readonly lists: number };
}

/** For each row, its answer. */
type Answers = ArrayLike<number>;

/** The number of studies falls as each grows, so that the checks stay a small part of a fit's time. */
const [ANSWERS_IN_ALL, FEWEST_STUDIES, MOST_STUDIES] = [300_000, 40, 200];

const MOST_BANDS = 12;

function groupsOf(rows: Iterable<number>, keyOf: (row: number) => number): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const row of rows) groups.get(keyOf(row))?.push(row) ?? groups.set(keyOf(row), [row]);
  return groups;
}

/** Each row with the one before it that put the same pair to the same subject, and whether the sides were exchanged. */
function repeatsOf(
  { questions, question: pair, subject }: Choices,
  rows: readonly number[],
): [number, number, boolean][] {
  const positions = new Map(questions.map((own, at) => [questionKey(own), at]));
  const mirrors = questions.map(
    (own, at) => (isPair(own) ? positions.get(questionKey({ ...own, left: own.right, right: own.left })) : at) ?? at,
  );
  const groups = groupsOf(rows, (row) => subject[row] * questions.length + Math.min(pair[row], mirrors[pair[row]]));
  return [...groups.values()].flatMap((own) =>
    own.slice(1).map((row, k): [number, number, boolean] => [row, own[k], pair[row] !== pair[own[k]]]),
  );
}

/** The rows of each list that a subject filled in, in its order. A list that was asked twice is there twice. */
function filledLists(
  { question: pair, subject }: Choices,
  rows: readonly number[],
  lists: readonly number[][],
): number[][] {
  const places = new Map(lists.flatMap((list, at) => list.map((own, place) => [own, { list: at, place }] as const)));
  const placeOf = (row: number): number => Number(places.get(pair[row])?.place);
  const listed = rows.filter((row) => places.has(pair[row]));
  const groups = groupsOf(listed, (row) => subject[row] * lists.length + Number(places.get(pair[row])?.list));
  return [...groups.values()].flatMap((own) => {
    const byPlace = [
      ...groupsOf(
        own.toSorted((a, b) => placeOf(a) - placeOf(b)),
        placeOf,
      ).values(),
    ];
    const times = byPlace.reduce((most, { length }) => Math.max(most, length), 0);
    return tabulate(times, (time) => byPlace.flatMap((repeats) => repeats[time] ?? [])).filter(
      ({ length }) => length >= SHORTEST_LIST,
    );
  });
}

function switchesIn(list: readonly number[], answers: Answers): number {
  let switches = 0;
  for (let k = 1; k < list.length; k++) if (answers[list[k]] !== answers[list[k - 1]]) switches++;
  return switches;
}

export function predictiveChecks(posterior: Posterior & { readonly seed: number }, choices: Choices): PredictiveChecks {
  const { questions, question, subject, answer } = choices;
  const wanted = Math.min(MOST_STUDIES, Math.max(FEWEST_STUDIES, ANSWERS_IN_ALL / question.length));
  const studies = replicateAnswers(posterior, choices, wanted);
  const checked = (cases: number, share: (answers: Answers) => number): CheckedShare => {
    const shares = studies.map(share);
    const [low, high] = quantiles(shares, [0.05, 0.95]);
    return { cases, observed: share(answer), predicted: mean(shares), low, high };
  };
  const shareOf = <Case>(cases: readonly Case[], value: (own: Case, answers: Answers) => number): CheckedShare =>
    checked(cases.length, (answers) => {
      let total = 0;
      for (let k = 0; k < cases.length; k++) total += value(cases[k], answers);
      return total / cases.length;
    });
  const isPairAt = (row: number): boolean => isPair(questions[question[row]]);
  const anyPlaceOf = (row: number, answers: Answers): number =>
    placeOfAnswer(questions[question[row]], answers === answer ? answerAt(choices, row) : { answer: answers[row] });
  const placeOf = questions.every(isPair) ? (row: number, answers: Answers): number => answers[row] : anyPlaceOf;
  const sharesBy = (column: Int32Array): CheckedShare[] =>
    [...groupsOf(column.keys(), (row) => column[row])]
      .sort(([a], [b]) => a - b)
      .map(([, rows]) => shareOf(rows, placeOf));
  const menusAndLists = [...question.keys()].filter((row) => !isPairAt(row) && !isValuation(questions[question[row]]));
  const byAnswer = [...groupsOf(menusAndLists, (row) => question[row])]
    .sort(([a], [b]) => a - b)
    .flatMap(([asked, rows]) => {
      const answers = possibleAnswers(questions[asked]);
      const width = Math.ceil(answers / MOST_BANDS);
      return tabulate(Math.ceil(answers / width), (band) =>
        shareOf(rows, (row, given) => Number(Math.floor(given[row] / width) === band)),
      );
    });
  // Indifference is neither a switch nor a change of mind, and the simulated answers have none.
  const decided = [...question.keys()].filter((row) => isPairAt(row) && answer[row] !== 0.5);
  const repeats = repeatsOf(choices, decided);
  const lists = priceListsOf(choices.questions);
  const filled = filledLists(choices, decided, lists);
  return {
    studies: studies.length,
    byQuestion: sharesBy(question),
    bySubject: sharesBy(subject),
    byAnswer,
    ...(repeats.length > 0 && {
      consistency: shareOf(repeats, ([row, before, mirrored], answers) =>
        Number((answers[row] === answers[before]) !== mirrored),
      ),
    }),
    ...(filled.length > 0 && {
      multipleSwitching: {
        ...shareOf(filled, (list, answers) => Number(switchesIn(list, answers) > 1)),
        lists: lists.length,
      },
    }),
  };
}
