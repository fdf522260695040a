// A study's answers in a fit's folder. Pairs are in our own columns. Other questions can take hundreds of rows each,
// so a study that has any lists its questions once, and its answers refer to them by number.
import { type Choices, isPair, sortedChoices } from "@certeq/model/internal";
import { batteryFrom } from "../battery.ts";
import { choiceDataFrom } from "../choices.ts";
import { isKnownName } from "../layout/known.ts";
import { Source } from "../layout/source.ts";
import { readResultColumns } from "../read/result-csv.ts";
import { readTable } from "../read/table-file.ts";
import { batteryCsv, choicesCsv, toCsv } from "../write/csv.ts";
import { FILES } from "./record.ts";

export function answerFiles(choices: Choices): Record<string, string> {
  const { subjects, questions, subject, question, answer, otherBound } = choices;
  if (questions.every(isPair)) return { [FILES.choices]: choicesCsv({ ...choices, attributes: undefined }) };
  const rows = Array.from(subject, (who, row) => ({
    sid: subjects[who],
    question: question[row] + 1,
    answer: answer[row],
    ...(otherBound && { otherBound: otherBound[row] }),
  }));
  return { [FILES.choices]: toCsv(rows), [FILES.questions]: batteryCsv(questions) };
}

async function openOwn(file: string): Promise<Source> {
  const setting = { name: "certeq", layout: {}, filtered: 0, decimal: "point", cleanIds: true } as const;
  return new Source(await readTable(file, isKnownName), setting);
}

export async function readAnswerFiles(file: string, questionsFile?: string): Promise<Choices> {
  if (!questionsFile) return choiceDataFrom(await openOwn(file), { indifference: "half" }).choices;
  const [sid, question, answer, otherBound] = (await readResultColumns(file)).map(({ values }) => values);
  const places = new Map([...new Set(Array.from(sid, String))].map((id, place) => [id, place]));
  return sortedChoices({
    subjects: [...places.keys()],
    questions: batteryFrom(await openOwn(questionsFile)),
    subject: Int32Array.from(sid, (id) => Number(places.get(String(id)))),
    question: Int32Array.from(question, (number) => Number(number) - 1),
    answer: Float64Array.from(answer, Number),
    otherBound: otherBound && Float64Array.from(otherBound, Number),
  });
}
