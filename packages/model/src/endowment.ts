import { InputError } from "@certeq/task";
import type { Question } from "./question.ts";

/** Gives every question this endowment, if there is one. Questions that have another of their own are refused. */
export function endowQuestions<Kind extends Question>(questions: readonly Kind[], endowment?: number): readonly Kind[] {
  if (endowment === undefined) return questions;
  if (questions.some((own) => own.endowment) && questions.some((own) => own.endowment !== endowment)) {
    throw new InputError("The table has endowments of its own. Leave out `endowment`, or remove that column.");
  }
  return questions.map((question) => ({ ...question, endowment }));
}
