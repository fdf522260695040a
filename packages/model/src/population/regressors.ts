import { linear, mean } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import { valueAt } from "../attributes.ts";
import type { Covariates } from "../choices.ts";
import { type AnswerRows, columnNames, type StudyColumn, studyColumn } from "../covariates/columns.ts";
import { parseTerms } from "../covariates/grammar.ts";
import { findOccasions } from "../covariates/occasions.ts";
import { covariateOf, MAX_TERMS, spreadOf, termName, termsOfProduct, termValue } from "../covariates/terms.ts";
import type { Covariate, Regressors, Structure } from "./structure.ts";

export interface TermSettings {
  /** Columns with one value a subject. The answers' own attributes need not be given. */
  readonly covariates?: Covariates;
  /** Such as "age", "i.educ", "female:treated" and "female*treated". Default: each of `covariates`. */
  readonly terms?: readonly string[];
  /** For a column, the category against which the others are measured. Default: the commonest. */
  readonly base?: Readonly<Record<string, string | number>>;
  /** Columns that tell a subject's occasions apart, and have no effect of their own. */
  readonly within?: readonly string[];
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

function regressorsOf(
  covariates: readonly Covariate[],
  products: readonly (readonly number[])[],
  parameters: readonly string[],
): Regressors {
  const termCount = (covariate: number): number => (covariates[covariate].categories?.length ?? 2) - 1;
  const count = products.reduce((total, product) => total + product.reduce((so, c) => so * termCount(c), 1), 0);
  if (count > MAX_TERMS) {
    throw new InputError(
      `The covariates make ${count} terms; the limit is ${MAX_TERMS}. Use fewer, or merge categories.`,
    );
  }
  const factors = products.flatMap((product) => termsOfProduct(covariates, product));
  const terms = factors.map((term) => termName(covariates, term));
  const rows = linear.transpose(covariates.map(({ values }) => values));
  const values = factors.map((term) => rows.map((row) => termValue(term, row)));
  const constant = values.findIndex((own) => own.every((value) => value === own[0]));
  if (constant >= 0) {
    throw new InputError(
      `The term ${terms[constant]} is ${values[constant][0]} for every subject, so it can explain nothing. Leave it out, or merge categories.`,
    );
  }
  const centres = values.map((own) => mean(own));
  const columns = values.map((own, k) => own.map((value) => value - centres[k]));
  refuseCollinear(terms, columns);
  const spreadOfEach = covariates.map(spreadOf);
  const spreads = factors.map((term) => term.reduce((product, { covariate }) => product * spreadOfEach[covariate], 1));
  return { parameters, terms, centres, spreads, rows: linear.transpose(columns), covariates, factors };
}

/** A study's occasions, and the centred terms on which the means of `parameters` depend. Either may be absent. */
export function covariateStructure(
  rows: AnswerRows,
  { covariates: given = {}, terms = Object.keys(given), base = {}, within = [] }: TermSettings,
  parameters: readonly string[],
): Pick<Structure, "regressors" | "occasions"> {
  const products = parseTerms(terms, columnNames(rows, given));
  const mentions = products.flat();
  const names = [...new Set(mentions.map(({ column }) => column))];
  const stray = Object.keys(base).find((name) => !names.includes(name));
  if (stray !== undefined) throw new InputError(`\`base\` names ${stray}, which is not among the \`covariates\`.`);
  const find = (name: string): StudyColumn => studyColumn(rows, given, name);
  const [columns, sittings] = [names.map(find), within.map(find)];
  const constant = sittings.find(({ bySubject }) => bySubject);
  if (constant) {
    throw new InputError(
      `${constant.name} has one value for each subject, so it makes no occasions. Leave it out of \`within\`.`,
    );
  }
  const varying = new Map([...columns, ...sittings].filter((own) => !own.bySubject).map((own) => [own.name, own]));
  const { occasions, firsts } = varying.size > 0 ? findOccasions(rows, [...varying.values()]) : {};
  const covariates = names.map((name, c) => {
    const values = firsts?.map((row) => valueAt(columns[c], row)) ?? columns[c].bySubject;
    const asCategories = mentions.some((own) => own.column === name && own.asCategories);
    const ownBase = Object.hasOwn(base, name) ? String(base[name]) : undefined;
    return covariateOf(name, values as (number | string)[], asCategories, ownBase);
  });
  const positions = products.map((product) => product.map(({ column }) => names.indexOf(column)));
  const keys = positions.map((product) => product.toSorted().join());
  const distinct = positions.filter((_, k) => keys.indexOf(keys[k]) === k);
  return {
    ...(names.length > 0 && { regressors: regressorsOf(covariates, distinct, parameters) }),
    ...(occasions && { occasions }),
  };
}
