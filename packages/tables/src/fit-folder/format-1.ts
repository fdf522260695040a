// Format 1 names a fit's terms, but does not say which are categories of one column.
import { type Covariate, type Covariates, type Factor, nameKey, type Structure } from "@certeq/model/internal";

/** Its terms are a number's name, or "column=category". Those of one column follow one another. */
export function withFactors(structure: Structure, columns: Covariates): Structure {
  const { regressors } = structure;
  if (!regressors || regressors.factors) return structure;
  const { terms, rows, centres } = regressors;
  const columnOf = (name: string): Covariates[string] | undefined =>
    Object.entries(columns).find(([own]) => nameKey(own) === nameKey(name))?.[1];
  const nameOf = (term: string): string => (columnOf(term) ? term : term.split("=")[0]);
  const names = [...new Set(terms.map(nameOf))];
  const covariates = names.map((name): Covariate => {
    const own = [...terms.keys()].filter((t) => nameOf(terms[t]) === name);
    const valueIn = (row: number, t: number): number => rows[row][t] + centres[t];
    const column = columnOf(name);
    if (terms[own[0]] === name)
      return { name, values: rows.map((_, row) => Number(column?.[row] ?? valueIn(row, own[0]))) };
    const values = rows.map((_, row) => 1 + own.findIndex((t) => valueIn(row, t) > 0.5));
    const base = String(column?.[values.indexOf(0)] ?? "other");
    return { name, categories: [base, ...own.map((t) => terms[t].slice(name.length + 1))], values };
  });
  const factors = terms.map((term): Factor[] => {
    const covariate = names.indexOf(nameOf(term));
    const { name, categories } = covariates[covariate];
    return [{ covariate, ...(categories && { category: categories.lastIndexOf(term.slice(name.length + 1)) }) }];
  });
  return { ...structure, regressors: { ...regressors, covariates, factors } };
}
