// Choices have the noise mu, and certainty equivalents the noise xi. A study's model has only those that it needs.
import { InputError } from "@certeq/task";
import { hasLosses, type Model, modelOf, withoutTremble } from "./model.ts";
import { isValuation, type Question } from "./question.ts";

/** Refuses questions for which the model has no noise, as that of a fit to other kinds of question may not. */
export function checkNoise({ valuations }: Model, question: Question): void {
  if (isValuation(question) ? valuations !== undefined : valuations !== "all") return;
  const [fitted, wanted] = valuations ? ["certainty equivalents", "choices"] : ["choices", "certainty equivalents"];
  throw new InputError(
    `The model comes from ${fitted} alone, so it says nothing of the noise in ${wanted}. Use a fit that has both, or state a population.`,
  );
}

/** The model with the noise that these questions need. One that already speaks of valuations stays as it is. */
export function modelFor(model: Model, questions: readonly Question[]): Model {
  if (model.valuations) return model;
  if (!questions.some(isValuation)) {
    if (!("xi" in model.fixed)) return model;
    throw new InputError("xi is the noise in certainty equivalents, and there are none. Take it out of `fixed`.");
  }
  if (!questions.every(isValuation)) return { ...model, valuations: "some" };
  if (model.tremble && !hasLosses(model))
    throw new InputError("A tremble is a random choice, and these are all certainty equivalents. Leave out `tremble`.");
  return modelOf({ ...withoutTremble(model), valuations: "all" });
}
