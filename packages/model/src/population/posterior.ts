import { linear, Random, tabulate } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import type { Draws } from "../draws.ts";
import { expectedUtilityValues } from "../expected-utility.ts";
import { type Model, parametersOf } from "../model.ts";
import { type Normal, normalFrom, type Population } from "./population.ts";
import { type Structure, VARIABLE } from "./structure.ts";

/** What the other engines need of a fit. */
export interface Posterior {
  readonly model: Model;
  readonly structure: Structure;
  readonly subjects: readonly string[];
  readonly draws: Draws;
}

const columnsByName = new WeakMap<Draws, Map<string, Float32Array>>();

export function findColumn(draws: Draws, variable: string): Float32Array | undefined {
  const columns = columnsByName.get(draws) ?? new Map(draws.variables.map((name, k) => [name, draws.columns[k]]));
  columnsByName.set(draws, columns);
  return columns.get(variable);
}

export function columnOf(draws: Draws, variable: string): Float32Array {
  const column = findColumn(draws, variable);
  if (!column) throw new InputError(`The fit has no draws of ${variable}.`);
  return column;
}

/**
 * One column of natural values for each free parameter, as `Evaluator` takes them. In a draw where the subject
 * is of the expected-utility type, the weighting parameters are neutral: so anything computed averages over types.
 */
export function subjectDraws({ model, structure, draws }: Posterior, sid: string): Float32Array[] {
  return parametersOf(model).map(({ name, neutral }) => {
    const column = columnOf(draws, VARIABLE.subject(structure, name, sid));
    if (!structure.types || neutral === undefined) return column;
    const isNeutral = columnOf(draws, VARIABLE.isExpectedUtility(sid));
    return column.map((value, draw) => (isNeutral[draw] === 1 ? neutral : value));
  });
}

/** For each parameter, the effect of each covariate's term on its mean in one draw. */
export function effectsAt({ model, structure: { regressors }, draws }: Posterior, draw: number): number[][] {
  return parametersOf(model).map(({ name }) =>
    regressors?.parameters.includes(name)
      ? regressors.terms.map((term) => columnOf(draws, VARIABLE.effect(name, term))[draw])
      : [],
  );
}

/** The population in one draw, for given centred covariates (default: their averages). */
export function populationAt(posterior: Posterior, draw: number, covariates?: readonly number[]): Population {
  const { model, structure, draws } = posterior;
  const parameters = parametersOf(model);
  const { shared, types, components } = structure;
  const value = (variable: string): number => columnOf(draws, variable)[draw];
  const shift = covariates && linear.apply(effectsAt(posterior, draw), covariates);
  const normal = (component: number, isNeutral: boolean): Normal => {
    const pinned = isNeutral ? expectedUtilityValues(model) : [];
    return normalFrom(
      parameters.map(
        ({ name }, k) => pinned[k] ?? value(VARIABLE.mean(structure, name, component)) + (shift?.[k] ?? 0),
      ),
      parameters.map(({ name }, k) =>
        pinned[k] !== undefined || shared.includes(name) ? 0 : value(VARIABLE.sd(structure, name, component)),
      ),
      (i, j) =>
        findColumn(draws, VARIABLE.cor(structure, parameters[i].name, parameters[j].name, component))?.[draw] ?? 0,
    );
  };
  const neutralShare = types ? value(VARIABLE.expectedUtilityShare) : 0;
  const groups = tabulate(components, (component) => {
    const share = components > 1 ? value(VARIABLE.componentShare(component)) : 1;
    const rankDependent = { weight: share * (1 - neutralShare), ...normal(component, false) };
    return types ? [rankDependent, { weight: share * neutralShare, ...normal(component, true) }] : [rankDependent];
  });
  return { groups: groups.flat() };
}

const PREDICTIVE_DRAWS = 1000;

/** Where a new subject comes from: the populations of evenly spaced draws, each with some subject's covariates. */
export function predictivePopulation(posterior: Posterior): Population {
  const total = posterior.draws.chains * posterior.draws.perChain;
  const count = Math.min(total, PREDICTIVE_DRAWS);
  const rows = new Random(0, "predictive covariates").shuffled(posterior.structure.regressors?.rows ?? []);
  const populations = tabulate(count, (k) =>
    populationAt(posterior, Math.floor((k * total) / count), rows[k % rows.length]),
  );
  return { groups: populations.flatMap(({ groups }) => groups) };
}
