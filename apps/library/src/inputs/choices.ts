import { type Choices, endowQuestions, refuseSwappedSides, type SideSettings } from "@certeq/model/internal";
import {
  type ChoiceData,
  describeLeftOut,
  describePaths,
  isPaths,
  type Paths,
  readChoices,
  type TableOptions,
} from "@certeq/tables/internal";
import { locate } from "@certeq/task/internal";
import { remarksOf } from "../analysis.ts";

/** A table's path or paths, what `readChoices` gave, or what `choicesFrom` made. */
export type ChoiceSource = Paths | ChoiceData | Choices;

export interface EndowmentSetting {
  /** Added to every prize. Under `cpt` it is the reference point. */
  readonly endowment?: number;
}

export interface ChoiceSettings extends TableOptions, SideSettings, EndowmentSetting {}

export interface LoadedChoices extends ChoiceData {
  readonly remarks: readonly string[];
}

/** Choices that came from no file. */
export function asChoiceData(choices: Choices): ChoiceData {
  const leftOut = { unanswered: 0, indifferent: 0, filtered: 0, notes: 0, subjects: 0 };
  return { choices, covariates: {}, varying: [], lines: choices.question.map((_, row) => row + 1), leftOut, halved: 0 };
}

export const endowChoices = (choices: Choices, { endowment }: EndowmentSetting): Choices => ({
  ...choices,
  questions: endowQuestions(choices.questions, endowment),
});

/** The reader adds an endowment to the prizes of a foreign table only if its layout says so. */
export function unusedEndowment({ covariates, varying }: ChoiceData): string | undefined {
  const name = [...Object.keys(covariates), ...varying].find((column) => column.toLowerCase() === "endowment");
  if (!name || covariates[name]?.every((value) => !value)) return undefined;
  return `The column ${name} is not added to the prizes. To add it, put "endowment: ${name}" under a layout's columns.`;
}

async function dataOf(source: ChoiceSource, settings: ChoiceSettings): Promise<ChoiceData> {
  if (!isPaths(source)) return "choices" in source ? source : asChoiceData(source);
  const data = await readChoices(source, settings);
  // The engines check this too, but do not know the file's name.
  await locate(describePaths(source), () => refuseSwappedSides(data.choices, settings));
  return data;
}

/** Choices to estimate from. */
export async function loadChoices(source: ChoiceSource, settings: ChoiceSettings): Promise<LoadedChoices> {
  const data = await dataOf(source, settings);
  const remarks = remarksOf(...(data.assumed ?? []), describeLeftOut(data), unusedEndowment(data));
  return { ...data, choices: endowChoices(data.choices, settings), remarks };
}
