// Average effects and groups' averages, for many versions of the estimates at once: the draws of a fit, or the
// neighbours of a maximum from which the delta method takes its slopes.
import { type Columns, sum } from "@certeq/numeric/internal";
import type { Structure } from "../population/structure.ts";
import { type Contrast, EVERYONE, groupsOf, type Scenario, termChanges, termContrasts } from "./contrasts.ts";
import type { Quantities } from "./quantities.ts";
import type { EffectEstimates, EffectRow, IntervalEstimate } from "./results.ts";

/** The preferences of one subject or occasion. Each column has a value for each version. */
export interface RowPreferences {
  /** Every quantity, as `Quantities.at` gives them. */
  readonly observed: Columns;
  /** Each parameter on the working scale, if there are covariates. One that is not finite stays as observed. */
  readonly working: Columns;
}

export interface AverageSettings {
  readonly structure: Pick<Structure, "regressors" | "occasions">;
  readonly quantities: Quantities;
  /** For each subject or occasion, how much it counts. */
  readonly weights: readonly number[];
  preferences(row: number): RowPreferences;
  /** For each parameter and each term, the effect on the working scale. Empty for a parameter that has none. */
  readonly effects: readonly Columns[];
  summarise(versions: Float64Array): IntervalEstimate;
  /** What is said of an effect's sign. */
  test(versions: Float64Array): Pick<EffectRow, "p" | "p_rise">;
}

function addTo(total: Float64Array, column: Float64Array, weight: number): void {
  for (let n = 0; n < total.length; n++) total[n] += weight * column[n];
}

/** Every quantity of one row, had its terms been different by these amounts. */
function changed(
  { observed, working }: RowPreferences,
  changes: readonly number[],
  settings: AverageSettings,
): Columns {
  const { effects, quantities } = settings;
  const moved = working.map((column, k) => {
    const own = column.slice();
    for (const [term, effect] of effects[k].entries()) if (changes[term] !== 0) addTo(own, effect, changes[term]);
    return own;
  });
  const natural = quantities.natural(moved);
  for (const [k, column] of natural.entries()) {
    const [own, before] = [working[k], observed[k]];
    for (let n = 0; n < column.length; n++) if (!Number.isFinite(own[n])) column[n] = before[n];
  }
  return quantities.at(natural);
}

/** Under each scenario, the average over all rows of each quantity. */
function averagesUnder(scenarios: readonly Scenario[], settings: AverageSettings): Columns[] {
  const { regressors } = settings.structure;
  const total = sum(settings.weights);
  const averages: Columns[] = [];
  for (const [row, weight] of settings.weights.entries()) {
    const own = settings.preferences(row);
    const known = new Map([[String(regressors?.terms.map(() => 0) ?? []), own.observed]]);
    for (const [s, scenario] of scenarios.entries()) {
      const changes = regressors ? termChanges(regressors, row, scenario) : [];
      const values = known.get(String(changes)) ?? changed(own, changes, settings);
      known.set(String(changes), values);
      averages[s] ??= values.map((column) => new Float64Array(column.length));
      for (const [q, column] of values.entries()) addTo(averages[s][q], column, weight / total);
    }
  }
  return averages;
}

/** As a share of the averages that are compared. */
const ROUNDING = 1e-11;

export function averageEffects(settings: AverageSettings): Omit<EffectEstimates, "level"> {
  const { structure, quantities, weights, summarise, test } = settings;
  const { regressors, occasions } = structure;
  const contrasts = regressors ? termContrasts(regressors) : [];
  const groups = [EVERYONE, ...(regressors ? groupsOf(regressors) : [])];
  const scenarios = new Map(
    [...contrasts.flat(), ...groups].map(({ scenario }) => [JSON.stringify(scenario), scenario]),
  );
  const keys = [...scenarios.keys()];
  const averages = averagesUnder([...scenarios.values()], settings);
  const averageOf = (scenario: Scenario, q: number): Float64Array =>
    averages[keys.indexOf(JSON.stringify(scenario))][q];
  const effectOf = (term: string, contrast: Contrast, q: number): EffectRow[] => {
    const { name, derived } = quantities.list[q];
    const versions = new Float64Array(averages[0][q].length);
    for (const { scenario, weight } of contrast) addTo(versions, averageOf(scenario, q), weight);
    // A derived quantity has no row if the terms cannot change it, as when they move only the noise.
    const size = sum(contrast.map(({ scenario, weight }) => Math.abs(weight * averageOf(scenario, q)[0])));
    const isFixed = derived
      ? versions.every((value) => Math.abs(value) <= ROUNDING * size)
      : !regressors?.parameters.includes(name);
    return isFixed ? [] : [{ term, quantity: name, ...summarise(versions), ...test(versions) }];
  };
  return {
    quantities: quantities.list,
    effects: (regressors?.terms ?? []).flatMap((term, t) =>
      quantities.list.flatMap((_, q) => effectOf(term, contrasts[t], q)),
    ),
    groups: groups.flatMap(({ label, scenario, has }) => {
      const rows = [...weights.keys()].filter(has);
      const subjects = new Set(rows.map((row) => occasions?.subject[row] ?? row)).size;
      return quantities.list.map(({ name }, q) => ({
        group: label,
        subjects,
        quantity: name,
        ...summarise(averageOf(scenario, q)),
      }));
    }),
  };
}
