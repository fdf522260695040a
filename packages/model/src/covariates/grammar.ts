// The grammar of terms: age, i.educ, female:treated, female*treated.
import { InputError } from "@certeq/task";

/** A column as a term names it. */
export interface Mention {
  readonly column: string;
  /** Written as i.column. */
  readonly asCategories: boolean;
}

const MAX_FACTORS = 4;

/** Every choice of one or more of the parts, the smaller first. */
function combinations<Part>(parts: readonly Part[]): Part[][] {
  const all: Part[][] = [[]];
  for (const part of parts) all.push(...all.map((own) => [...own, part]));
  return all.slice(1).sort((a, b) => a.length - b.length);
}

/** The products of columns that the terms stand for. A column's own name is never taken apart. */
export function parseTerms(terms: readonly string[], columns: readonly string[]): Mention[][] {
  const split = (text: string, mark: string): string[] =>
    columns.includes(text) ? [text] : text.split(mark).map((part) => part.trim());
  const mention = (text: string): Mention => {
    const asCategories = text.startsWith("i.") && !columns.includes(text);
    return { column: asCategories ? text.slice(2) : text, asCategories };
  };
  return terms.flatMap((term) => {
    const parts = split(term, "*").map((part) => split(part, ":").map(mention));
    if (parts.flat().some(({ column }) => column === "")) {
      throw new InputError(`The term "${term}" lacks a column's name. Write terms as age, i.educ, a:b or a*b.`);
    }
    if (parts.flat().length > MAX_FACTORS) {
      throw new InputError(`The term "${term}" has too many columns; the limit is ${MAX_FACTORS}.`);
    }
    return combinations(parts).map((chosen) => chosen.flat());
  });
}

/** The columns that the terms name. */
export const columnsIn = (terms: readonly string[], columns: readonly string[]): string[] => [
  ...new Set(parseTerms(terms, columns).flatMap((product) => product.map(({ column }) => column))),
];
