// A fit's findings on scales that people read. The report and the command's summary both show these.
import { columnOf, parametersOf, toNatural, VARIABLE } from "@certeq/model/internal";
import { normalQuantile, tabulate } from "@certeq/numeric/internal";
import type { SummaryRow } from "@certeq/sampler/internal";
import { formatNumber, type TableContent } from "../format.ts";
import { meaningOf, rowFinder, type Summarised } from "./view.ts";

/** A posterior median with its central 90% interval. */
interface Estimate {
  median: number;
  q5: number;
  q95: number;
}

export interface TypicalValue extends Estimate {
  parameter: string;
  meaning: string;
  /** From 1. */
  component: number;
  /** The range that holds 90% of subjects, at the median of the population. Absent if they share one value. */
  subjects?: readonly [low: number, high: number];
}

export interface Effect extends Estimate {
  parameter: string;
  term: string;
  /** Whether the change is in percent of the parameter, or in its own units. */
  percent: boolean;
  probabilityPositive: number;
}

/** A rising function carries quantiles with it. */
const carried = ({ median, q5, q95 }: Estimate, rising: (value: number) => number): Estimate => ({
  median: rising(median),
  q5: rising(q5),
  q95: rising(q95),
});

/** The natural values at the population's mean, which are those of its median subject. */
function typicalValues(fit: Summarised): TypicalValue[] {
  const { structure } = fit;
  const rowOf = rowFinder(fit);
  return tabulate(structure.components, (component) =>
    parametersOf(fit.model).map((parameter): TypicalValue => {
      const { name } = parameter;
      const natural = (working: number): number => toNatural(parameter, working);
      const mean = rowOf(VARIABLE.mean(structure, name, component));
      const typical = {
        parameter: name,
        meaning: meaningOf(parameter),
        component: component + 1,
        ...carried(mean, natural),
      };
      if (structure.shared.includes(name)) return typical;
      const reach = normalQuantile(0.95) * rowOf(VARIABLE.sd(structure, name, component)).median;
      return { ...typical, subjects: [natural(mean.median - reach), natural(mean.median + reach)] };
    }),
  ).flat();
}

/** The change in a typical subject's parameter for one unit of each covariate, or against its base category. */
function covariateEffects(fit: Summarised): Effect[] {
  const { regressors } = fit.structure;
  if (!regressors) return [];
  const rowOf = rowFinder(fit);
  const affected = parametersOf(fit.model).filter(({ name }) => regressors.parameters.includes(name));
  return regressors.terms.flatMap((term) =>
    affected.map((parameter) => {
      const variable = VARIABLE.effect(parameter.name, term);
      const base = rowOf(VARIABLE.mean(fit.structure, parameter.name)).median;
      const percent = parameter.transform === "log" && !parameter.lower;
      const change = (effect: number): number =>
        percent ? 100 * Math.expm1(effect) : toNatural(parameter, base + effect) - toNatural(parameter, base);
      const draws = columnOf(fit.draws, variable);
      const probabilityPositive = draws.filter((effect) => effect > 0).length / draws.length;
      return { parameter: parameter.name, term, percent, ...carried(rowOf(variable), change), probabilityPositive };
    }),
  );
}

export interface Share extends SummaryRow {
  group: string;
  /** The variable whose mean is a subject's probability of being in the group. */
  membership(sid: string): string;
}

/** The share of expected-utility subjects, and of each component. */
function groupShares(fit: Summarised): Share[] {
  const { types, components } = fit.structure;
  const rowOf = rowFinder(fit);
  const ofComponents = tabulate(components > 1 ? components : 0, (component) => ({
    ...rowOf(VARIABLE.componentShare(component)),
    group: `component ${component + 1}`,
    membership: (sid: string) => VARIABLE.inComponent(component, sid),
  }));
  if (!types) return ofComponents;
  const expectedUtility = { group: "expected utility", membership: VARIABLE.isExpectedUtility };
  return [{ ...rowOf(VARIABLE.expectedUtilityShare), ...expectedUtility }, ...ofComponents];
}

const INTERVAL = [
  ["5%", ({ q5 }: Estimate) => q5],
  ["95%", ({ q95 }: Estimate) => q95],
] as const;

export function typicalTable(fit: Summarised): TableContent<TypicalValue> {
  return {
    rows: typicalValues(fit),
    columns: [
      ...(fit.structure.components > 1 ? [["Component", (row: TypicalValue) => String(row.component)] as const] : []),
      ["Parameter", (row) => row.parameter],
      ["Meaning", (row) => row.meaning],
      ["Typical", (row) => row.median],
      ...INTERVAL,
      ["90% of subjects", (row) => row.subjects?.map(formatNumber).join(" to ") ?? "all the same"],
    ],
  };
}

export function effectTable(fit: Summarised): TableContent<Effect> {
  return {
    rows: covariateEffects(fit),
    columns: [
      ["Covariate", (row) => row.term],
      ["Changes", (row) => (row.percent ? `${row.parameter}, in percent` : row.parameter)],
      ["By", (row) => row.median],
      ...INTERVAL,
      ["P(rise)", (row) => row.probabilityPositive],
    ],
  };
}

export function shareTable(fit: Summarised): TableContent<Share> {
  return {
    rows: groupShares(fit),
    columns: [["Group", (row) => row.group], ["Share", (row) => row.median], ...INTERVAL],
  };
}
