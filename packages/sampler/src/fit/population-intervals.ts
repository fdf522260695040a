// The population's variables and its groups, as tables and figures for a paper need them.
import {
  columnOf,
  effectsAt,
  groupsOf,
  type IntervalEstimate,
  isDetermined,
  type Parameter,
  type Posterior,
  parametersOf,
  subjectDraws,
  termChanges,
  toNatural,
  VARIABLE,
} from "@certeq/model/internal";
import { centralInterval, linear, mean, quantiles, standardDeviation, sum, tabulate } from "@certeq/numeric/internal";
import { DEFAULT_LEVEL, type EstimateSettings } from "./effects.ts";
import type { Summarised } from "./estimates.ts";

/** The posterior median, standard deviation and central interval of these draws. */
function medianEstimate(draws: ArrayLike<number>, { level = DEFAULT_LEVEL }: EstimateSettings): IntervalEstimate {
  const [low, high] = centralInterval(draws, level);
  return { estimate: quantiles(draws, [0.5])[0], se: standardDeviation(draws, mean(draws)), low, high };
}

export const variableEstimate = (fit: Posterior & EstimateSettings, variable: string): IntervalEstimate =>
  medianEstimate(columnOf(fit.draws, variable), fit);

export interface TypicalEstimate extends IntervalEstimate {
  readonly parameter: Parameter;
  /** From 1. Absent for a single subject. */
  readonly component?: number;
  readonly determined: boolean;
}

/** The typical subject on the natural scale. Of a single subject, whose population is mostly the prior, their own. */
export function typicalEstimates(fit: Summarised): TypicalEstimate[] {
  const { structure, subjects, draws, checks } = fit;
  const parameters = parametersOf(fit.model);
  if (subjects.length === 1) {
    return subjectDraws(fit, subjects[0]).map((column, k) => ({
      ...medianEstimate(column, fit),
      parameter: parameters[k],
      determined: isDetermined(checks, parameters[k].name),
    }));
  }
  return tabulate(structure.components, (at) =>
    parameters.map((parameter) => {
      const variable = VARIABLE.mean(structure, parameter.name, at);
      const natural = Float64Array.from(columnOf(draws, variable), (working) => toNatural(parameter, working));
      return {
        ...medianEstimate(natural, fit),
        parameter,
        component: at + 1,
        determined: isDetermined(checks, variable),
      };
    }),
  ).flat();
}

/** On the working scale, over all components. With types, it is that of the rank-dependent type. */
function populationMean({ model, structure, draws }: Posterior, draw: number): number[] {
  const value = (variable: string): number => columnOf(draws, variable)[draw];
  const { components } = structure;
  const shares = tabulate(components, (at) => (components > 1 ? value(VARIABLE.componentShare(at)) : 1));
  return parametersOf(model).map(({ name }) =>
    sum(shares.map((share, at) => share * value(VARIABLE.mean(structure, name, at)))),
  );
}

/**
 * The subject at the population's mean in a group such as "female=1", with the other covariates at their averages.
 * It gives a column of natural values for each parameter, with a value for each of `picked` draws.
 */
export function typicalInGroup(fit: Posterior, picked: readonly number[]): (label: string) => number[][] {
  const { regressors } = fit.structure;
  const parameters = parametersOf(fit.model);
  const populations = picked.map((draw) => ({ means: populationMean(fit, draw), effects: effectsAt(fit, draw) }));
  return (label) => {
    const group = regressors && groupsOf(regressors).find((own) => own.label === label);
    if (!group) throw new Error(`The fit has no group ${label}.`);
    const changes = regressors.rows.map((_, row) => termChanges(regressors, row, group.scenario));
    const terms = regressors.terms.map((_, term) => mean(changes.map((own) => own[term])));
    const shifts = populations.map(({ effects }) => linear.apply(effects, terms));
    return parameters.map((parameter, k) =>
      populations.map(({ means }, n) => toNatural(parameter, means[k] + shifts[n][k])),
    );
  };
}
