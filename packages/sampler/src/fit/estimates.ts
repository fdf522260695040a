// A fit's findings, on the scales that people read.
import {
  columnOf,
  isDetermined,
  isPopulationVariable,
  type Marks,
  type Posterior,
  parametersOf,
  subjectDraws,
  toNatural,
  VARIABLE,
} from "@certeq/model/internal";
import { centralInterval, normalQuantile, tabulate } from "@certeq/numeric/internal";
import { type ColumnSummary, summariseColumn } from "../diagnostics/summarise-column.ts";
import type { SummaryRow } from "../diagnostics/summarise-draws.ts";
import { DEFAULT_LEVEL, type EstimateSettings } from "./effects.ts";

/** A posterior with a row of summary statistics for each variable, as a fit has. */
export type Summarised = Posterior &
  EstimateSettings & { readonly summary: readonly SummaryRow[]; readonly checks?: Marks };

/** A posterior median with its central 90% interval. */
export interface Estimate {
  median: number;
  q5: number;
  q95: number;
}

export interface TypicalValue extends Estimate {
  /** The central interval at the fit's `level`. */
  low: number;
  high: number;
  parameter: string;
  meaning: string;
  /** False if the questions cannot inform the parameter, or the answers hardly moved the prior of its mean. */
  determined: boolean;
  /** From 1. */
  component: number;
  /** The range that holds 90% of subjects, at the median of the population. Absent if they share one value. */
  subjects?: readonly [low: number, high: number];
}

/** The share of the population in a group: "expected utility", or "component 1" and so on. */
export interface Share extends SummaryRow {
  group: string;
}

export interface SubjectEstimates {
  sid: string;
  /** By name, on the natural scale. With types, weighting parameters average over them, being neutral under expected utility. */
  parameters: Record<string, ColumnSummary>;
  /** The posterior probability of being in each group that has a share. */
  membership: Record<string, number>;
}

export interface PopulationEstimates {
  /** The typical subject's parameters on their natural scale, for each component. */
  typical: TypicalValue[];
  /** Means, standard deviations, correlations, effects and shares, on the working scale. */
  population: SummaryRow[];
  shares: Share[];
}

export interface Estimates extends PopulationEstimates {
  subjects: SubjectEstimates[];
}

type RowFinder = (variable: string) => SummaryRow;

function rowFinder(summary: readonly SummaryRow[]): RowFinder {
  const rows = new Map(summary.map((row) => [row.variable, row]));
  return (variable) => {
    const row = rows.get(variable);
    if (!row) throw new Error(`The fit's summary has no ${variable}.`);
    return row;
  };
}

/** A rising function carries quantiles with it. */
const carried = ({ median, q5, q95 }: Estimate, rising: (value: number) => number): Estimate => ({
  median: rising(median),
  q5: rising(q5),
  q95: rising(q95),
});

/** The natural values at the population's mean, which are those of its median subject. */
function typicalValues(fit: Summarised, rowOf: RowFinder): TypicalValue[] {
  const { structure } = fit;
  return tabulate(structure.components, (component) =>
    parametersOf(fit.model).map((parameter): TypicalValue => {
      const { name } = parameter;
      const natural = (working: number): number => toNatural(parameter, working);
      const mean = rowOf(VARIABLE.mean(structure, name, component));
      const [low, high] = centralInterval(columnOf(fit.draws, mean.variable), fit.level ?? DEFAULT_LEVEL).map(natural);
      const typical = {
        parameter: name,
        meaning: parameter.meaning,
        determined: isDetermined(fit.checks, mean.variable),
        component: component + 1,
        ...carried(mean, natural),
        low,
        high,
      };
      if (structure.shared.includes(name)) return typical;
      const reach = normalQuantile(0.95) * rowOf(VARIABLE.sd(structure, name, component)).median;
      return { ...typical, subjects: [natural(mean.median - reach), natural(mean.median + reach)] };
    }),
  ).flat();
}

/** One subject's parameters, in the form of the typical subject's. */
export function ownValues(fit: Summarised, sid: string): Omit<TypicalValue, "component">[] {
  const columns = subjectDraws(fit, sid);
  return parametersOf(fit.model).map(({ name, meaning }, k) => {
    const { median, q5, q95 } = summariseColumn(columns[k], fit.draws.chains);
    const [low, high] = centralInterval(columns[k], fit.level ?? DEFAULT_LEVEL);
    return { parameter: name, meaning, determined: isDetermined(fit.checks, name), median, q5, q95, low, high };
  });
}

/** The expected-utility type and the components, with the variables of their share and of a subject's membership. */
function groupsOf({
  structure: { types, components },
}: Posterior): { group: string; share: string; member(sid: string): string }[] {
  const ofComponents = tabulate(components > 1 ? components : 0, (component) => ({
    group: `component ${component + 1}`,
    share: VARIABLE.componentShare(component),
    member: (sid: string) => VARIABLE.inComponent(component, sid),
  }));
  const ofType = {
    group: "expected utility",
    share: VARIABLE.expectedUtilityShare,
    member: VARIABLE.isExpectedUtility,
  };
  return types ? [ofType, ...ofComponents] : ofComponents;
}

export function populationEstimates(fit: Summarised): PopulationEstimates {
  const population = fit.summary.filter(({ variable }) => isPopulationVariable(variable));
  const rowOf = rowFinder(population);
  return {
    typical: typicalValues(fit, rowOf),
    population,
    shares: groupsOf(fit).map(({ group, share }) => ({ ...rowOf(share), group })),
  };
}

function subjectEstimates(fit: Summarised): SubjectEstimates[] {
  const { structure, draws } = fit;
  const rowOf = rowFinder(fit.summary);
  const [parameters, groups] = [parametersOf(fit.model), groupsOf(fit)];
  return fit.subjects.map((sid) => ({
    sid,
    parameters: Object.fromEntries(
      parameters.map(({ name, neutral }, k) => [
        name,
        structure.types && neutral !== undefined
          ? summariseColumn(subjectDraws(fit, sid)[k], draws.chains)
          : rowOf(VARIABLE.subject(structure, name, sid)),
      ]),
    ),
    membership: Object.fromEntries(groups.map(({ group, member }) => [group, rowOf(member(sid)).mean])),
  }));
}

/** What a fit says of the typical subject, the population and each subject. */
export function estimatesOf(fit: Summarised): Estimates {
  return { ...populationEstimates(fit), subjects: subjectEstimates(fit) };
}
