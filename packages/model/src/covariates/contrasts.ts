// Effects and groups as comparisons of scenarios. A scenario changes some covariates on every row, and leaves the
// rest as observed. Every term is then computed afresh, so an interaction moves with each of its parts.
import type { Covariate, Factor, Regressors } from "../population/structure.ts";
import { compareValues, labelOf } from "./occasions.ts";
import { spreadOf, termValue } from "./terms.ts";

/** Sets a covariate to a value, or moves it by an amount. */
type Change = { readonly covariate: number } & ({ readonly to: number } | { readonly by: number });
export type Scenario = readonly Change[];

/** A weighted sum of averages under scenarios. */
export type Contrast = readonly { readonly scenario: Scenario; readonly weight: number }[];

export interface Group {
  readonly label: string;
  readonly scenario: Scenario;
  /** Whether a row of the regressors is in the group. */
  has(row: number): boolean;
}

/** In standard deviations of a number: the half step of its slope. */
const STEP = 0.01;
/** More groups than this, from one interaction, are not reported. */
const MOST_GROUPS = 64;

/** The values that make groups: of categories, or of a number that takes only two. */
function levelsOf({ categories, values }: Covariate): number[] | undefined {
  if (categories) return [...categories.keys()];
  const distinct = [...new Set(values)].sort(compareValues);
  return distinct.length === 2 ? distinct : undefined;
}

/** The two ends between which one factor's effect is measured, and the number of units between them. */
function endsOf({ covariate, category }: Factor, own: Covariate): { ends: Change[]; units: number } {
  const levels = category === undefined ? levelsOf(own) : [0, category];
  if (levels) {
    return { ends: levels.map((to) => ({ covariate, to })), units: own.categories ? 1 : levels[1] - levels[0] };
  }
  const step = STEP * spreadOf(own);
  return { ends: [-step, step].map((by) => ({ covariate, by })), units: 2 * step };
}

/** For each term: a difference, or for an interaction a difference of differences. */
export function termContrasts({ covariates = [], factors = [] }: Regressors): Contrast[] {
  return factors.map((term) =>
    term.reduce(
      (contrast: Contrast, factor, f) => {
        const { ends, units } = endsOf(factor, covariates[factor.covariate]);
        // A square's second derivative is twice its coefficient.
        const power = term.slice(0, f + 1).filter(({ covariate }) => covariate === factor.covariate).length;
        return contrast.flatMap(({ scenario, weight }) =>
          ends.map((end, side) => ({
            scenario: [...scenario, end],
            weight: ((2 * side - 1) * weight) / (units * power),
          })),
        );
      },
      [{ scenario: [], weight: 1 }],
    ),
  );
}

export const EVERYONE: Group = { label: "all", scenario: [], has: () => true };

/** The levels of each covariate that has any, and the combinations of those that interact. */
export function groupsOf({ covariates = [], factors = [] }: Regressors): Group[] {
  const levels = covariates.map(levelsOf);
  const interacting = factors.map((term) => term.map(({ covariate }) => covariate).sort(compareValues));
  const sets = [...covariates.map((_, c) => [c]), ...interacting].map((set) => set.filter((c) => levels[c]));
  const distinct = [...new Map(sets.map((set) => [set.join(), set])).values()];
  const size = (set: readonly number[]): number => set.reduce((count, c) => count * Number(levels[c]?.length), 1);
  return distinct
    .filter((set) => set.length > 0 && size(set) <= MOST_GROUPS)
    .flatMap((set) =>
      set
        .reduce((cells: number[][], c) => cells.flatMap((cell) => levels[c]?.map((to) => [...cell, to]) ?? []), [[]])
        .map((cell) => ({
          label: labelOf(
            set.map((c) => covariates[c].name),
            set.map((c, k) => covariates[c].categories?.[cell[k]] ?? cell[k]),
          ),
          scenario: set.map((covariate, k) => ({ covariate, to: cell[k] })),
          has: (row) => set.every((c, k) => covariates[c].values[row] === cell[k]),
        })),
    );
}

/** How much each term of one row changes under a scenario. */
export function termChanges({ covariates = [], factors = [] }: Regressors, row: number, scenario: Scenario): number[] {
  const observed = covariates.map(({ values }) => values[row]);
  const changed = [...observed];
  for (const change of scenario) {
    changed[change.covariate] = "to" in change ? change.to : changed[change.covariate] + change.by;
  }
  return factors.map((term) => termValue(term, changed) - termValue(term, observed));
}
