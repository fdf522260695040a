// A study's columns by name, whether they describe subjects or answers.
import { InputError } from "@certeq/task";
import { type Attribute, type AttributeValue, nameKey, valueAt } from "../attributes.ts";
import type { Choices, Covariates } from "../choices.ts";

/** All that covariates need to know of a study's answers. */
export type AnswerRows = Pick<Choices, "subjects" | "subject" | "attributes">;

/** A column with no missing value. */
export interface StudyColumn extends Attribute {
  /** As the study spells it. */
  readonly name: string;
  /** Each subject's value, unless the column varies within some subject. */
  readonly bySubject?: readonly AttributeValue[];
}

const isMissing = (value: AttributeValue | undefined): boolean =>
  value === null || value === undefined || (typeof value === "number" && !Number.isFinite(value));

function refuseMissing(name: string, missing: readonly string[], where = "for"): void {
  if (missing.length === 0) return;
  throw new InputError(
    `The covariate ${name} is missing ${where} ${missing.length} of the subjects, such as ${missing.slice(0, 5).join(", ")}. Fill it in, or leave them or it out.`,
  );
}

function subjectsColumn(name: string, values: Covariates[string], { subjects, subject }: AnswerRows): StudyColumn {
  if (values.length !== subjects.length) {
    throw new InputError(
      `The covariate ${name} has ${values.length} values for ${subjects.length} subjects. Give one for each.`,
    );
  }
  refuseMissing(
    name,
    subjects.filter((_, s) => isMissing(values[s])),
  );
  return { name, values, codes: subject, bySubject: values };
}

/** Undefined if the column varies within some subject. */
function valuesBySubject(attribute: Attribute, subject: Int32Array): AttributeValue[] | undefined {
  const values: AttributeValue[] = [];
  for (let row = 0; row < subject.length; row++) {
    const [value, earlier] = [valueAt(attribute, row), values[subject[row]]];
    if (earlier !== undefined && earlier !== value) return undefined;
    values[subject[row]] = value;
  }
  return values;
}

function answersColumn(name: string, attribute: Attribute, { subjects, subject }: AnswerRows): StudyColumn {
  const missing = new Set(subject.filter((_, row) => isMissing(valueAt(attribute, row))));
  refuseMissing(
    name,
    Array.from(missing, (s) => subjects[s]),
    "on some rows of",
  );
  return { name, ...attribute, bySubject: valuesBySubject(attribute, subject) };
}

export const columnNames = ({ attributes = {} }: AnswerRows, covariates: Covariates = {}): string[] => [
  ...Object.keys(covariates),
  ...Object.keys(attributes),
];

/** The column of that name, among the subjects' covariates and the answers' attributes. */
export function studyColumn(rows: AnswerRows, covariates: Covariates = {}, asked: string): StudyColumn {
  const names = columnNames(rows, covariates);
  const name = names.includes(asked) ? asked : names.find((own) => nameKey(own) === nameKey(asked));
  if (name === undefined) {
    throw new InputError(`There is no covariate "${asked}". The columns are: ${names.join(", ") || "none"}.`);
  }
  return Object.hasOwn(covariates, name) || !rows.attributes
    ? subjectsColumn(name, covariates[name], rows)
    : answersColumn(name, rows.attributes[name], rows);
}

/** The covariates, and any attributes that have one value a subject too. */
export function subjectCovariates({ subject, attributes = {} }: AnswerRows, covariates: Covariates): Covariates {
  const constant = Object.entries(attributes).flatMap(([name, attribute]) => {
    const values = valuesBySubject(attribute, subject);
    return values ? [[name, values]] : [];
  });
  return { ...Object.fromEntries(constant), ...covariates };
}
