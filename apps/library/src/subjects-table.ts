// subjects.csv: one row a subject and occasion, to merge on `sid` with the user's own data.
import { type AttributeValue, type Covariates, subjectCovariates, subjectMarks } from "@certeq/model/internal";
import { toCsv } from "@certeq/tables";
import type { Fit } from "./fit-result.ts";

type Cells = [name: string, value: AttributeValue | undefined][];

/** A user's column that has one of our names is renamed. */
function apartFrom(ours: Cells, [name, value]: Cells[number]): Cells[number] {
  return [name === "sid" || ours.some(([own]) => own === name) ? `${name}_covariate` : name, value];
}

export function subjectsCsv(fit: Fit): string {
  const { occasions } = fit.structure;
  const covariates: Covariates = subjectCovariates(fit.choices, fit.covariates);
  const marksOf = subjectMarks(fit.checks);
  const rows = fit.estimates.occasions.map(({ sid, quantities }, row) => {
    const subject = occasions?.subject[row] ?? row;
    const described: Cells = [
      ...(occasions?.columns.map((name, c): Cells[number] => [name, occasions.values[row][c]]) ?? []),
      ...Object.entries(covariates).map(([name, values]): Cells[number] => [name, values[subject]]),
    ];
    const ours = Object.entries(quantities).flatMap(
      ([name, { estimate, se, low, high }]): Cells => [
        [name, estimate],
        [`${name}_se`, se],
        [`${name}_low`, low],
        [`${name}_high`, high],
      ],
    );
    ours.push(...Object.entries(marksOf(sid)));
    return new Map([["sid", sid], ...described.map((cell) => apartFrom(ours, cell)), ...ours]);
  });
  return toCsv(rows.map(Object.fromEntries), [...rows[0].keys()]);
}
