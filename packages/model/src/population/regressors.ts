import { linear, mean, standardDeviation } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import { type Covariates, compareIds } from "../choices.ts";
import type { Regressors } from "./structure.ts";

const MAX_TERMS = 40;

interface Term {
  readonly name: string;
  readonly values: readonly number[];
  readonly spread: number;
}

/** A numeric column is one term. Any other has an indicator for each category but its commonest. */
function termsOf(name: string, column: Covariates[string], subjects: readonly string[]): Term[] {
  if (column.length !== subjects.length) {
    throw new InputError(
      `The covariate ${name} has ${column.length} values for ${subjects.length} subjects. Give one for each.`,
    );
  }
  const missing = subjects.filter(
    (_, s) =>
      column[s] === null || column[s] === undefined || (typeof column[s] === "number" && !Number.isFinite(column[s])),
  );
  if (missing.length > 0) {
    throw new InputError(
      `The covariate ${name} is missing for ${missing.length} of the subjects, such as ${missing.slice(0, 5).join(", ")}. Fill it in, or leave them or it out.`,
    );
  }
  const counts = new Map<string, number>();
  for (const value of column) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
  if (counts.size === 1)
    throw new InputError(
      `The covariate ${name} is ${column[0]} for every subject, so it can explain nothing. Leave it out.`,
    );
  if (column.every((value) => typeof value === "number")) {
    return [
      {
        name,
        values: column,
        spread:
          counts.size === 2 ? Math.abs(linear.dot([...counts.keys()].map(Number), [1, -1])) : standardDeviation(column),
      },
    ];
  }
  if (counts.size > MAX_TERMS) {
    const text = column.find((value) => Number.isNaN(Number(value)));
    throw new InputError(
      `The covariate ${name} has ${counts.size} categories; the limit is ${MAX_TERMS}. If it is a number, mend values such as "${text}".`,
    );
  }
  const [, ...others] = [...counts].sort((a, b) => b[1] - a[1] || compareIds(a[0], b[0])).map(([category]) => category);
  return others.sort(compareIds).map((category) => ({
    name: `${name}=${category}`,
    values: column.map((value) => Number(String(value) === category)),
    spread: 1,
  }));
}

function refuseCollinear(names: readonly string[], columns: readonly number[][]): void {
  const products = linear.gram(
    columns.map((column) => linear.scaled(column, 1 / Math.sqrt(linear.dot(column, column)))),
  );
  const lower = linear.cholesky(products);
  const redundant = lower.findIndex((row, k) => !(row[k] > 1e-3));
  if (redundant < 0) return;
  const weights = linear.solveCholesky(lower, products[redundant].slice(0, redundant));
  const partners = names.filter((_, k) => Math.abs(weights[k]) > 1e-3);
  throw new InputError(
    `The covariate ${names[redundant]} is collinear with ${partners.join(", ")}: their effects cannot be told apart. Leave one out.`,
  );
}

/** The centred terms that the covariates give, for the means of `parameters`. */
export function regressorsOf(
  covariates: Covariates,
  subjects: readonly string[],
  parameters: readonly string[],
): Regressors | undefined {
  const terms = Object.entries(covariates).flatMap(([name, column]) => termsOf(name, column, subjects));
  if (terms.length === 0) return undefined;
  if (terms.length > MAX_TERMS)
    throw new InputError(
      `The covariates make ${terms.length} terms; the limit is ${MAX_TERMS}. Use fewer, or merge categories.`,
    );
  const centres = terms.map(({ values }) => mean(values));
  const columns = terms.map(({ values }, k) => values.map((value) => value - centres[k]));
  const names = terms.map(({ name }) => name);
  refuseCollinear(names, columns);
  return {
    parameters,
    terms: names,
    centres,
    spreads: terms.map(({ spread }) => spread),
    rows: linear.transpose(columns),
  };
}
