import { naturalExpr, occasionIds, type Parameter, type Structure, VARIABLE } from "@certeq/model/internal";
import { type Expr, ex, symmetricFrom, tabulate, type Vector } from "@certeq/numeric/internal";
import { coordinatesFrom, type Decoded, type Described, decode } from "./coordinates.ts";
import { type Hierarchy, merged, rolesOf } from "./problem.ts";
import { choose, type Membership } from "./subject-prior.ts";

/** A value that each draw reports. Only its name needs the covariates' terms and the subjects' ids. */
export interface Reported {
  readonly value: Expr;
  name(structure: Structure, sid: string): string;
}

/** The number below 1 in single precision. */
const NEARLY_ONE = 1 - 2 ** -24;

function natural(parameter: Parameter, working: Expr): Expr {
  const value = naturalExpr(parameter, working);
  return parameter.transform === "probit" ? ex.max(ex.min(value, NEARLY_ONE), 1e-37) : value;
}

export function populationVariables(hierarchy: Hierarchy, population: Decoded): Reported[] {
  const roles = rolesOf(hierarchy);
  const own = roles.varying.map((k) => roles.all[k].name);
  const normals = population.components.flatMap(({ mean, sd, factor }, c): Reported[] => [
    ...merged(roles, mean, population.shared).flatMap((value, k): Reported[] =>
      c > 0 && roles.shared.includes(k) ? [] : [{ value, name: (s) => VARIABLE.mean(s, roles.all[k].name, c) }],
    ),
    ...sd.map((value, i): Reported => ({ value, name: (s) => VARIABLE.sd(s, own[i], c) })),
    ...(hierarchy.prior.cor === "independent" ? [] : own).flatMap((first, i) =>
      own.slice(i + 1).map(
        (second, j): Reported => ({
          value: ex.linear.dot(factor[i], factor[i + 1 + j]),
          name: (s) => VARIABLE.cor(s, first, second, c),
        }),
      ),
    ),
  ]);
  const shares = hierarchy.components > 1 ? population.logComponentShares : [];
  return [
    ...normals,
    ...population.sdWithin.map((value, i): Reported => ({ value, name: () => VARIABLE.sdWithin(own[i]) })),
    ...population.components.flatMap(({ sd }, c) =>
      population.sdWithin.map(
        (within, i): Reported => ({
          value: ex.div(1, ex.add(1, ex.square(ex.div(within, sd[i])))),
          name: (s) => VARIABLE.reliability(s, own[i], c),
        }),
      ),
    ),
    ...shares.map((logShare, c): Reported => ({ value: ex.exp(logShare), name: () => VARIABLE.componentShare(c) })),
    ...population.logTypeShares
      .slice(1)
      .map((logShare): Reported => ({ value: ex.exp(logShare), name: () => VARIABLE.expectedUtilityShare })),
    ...population.effects.flatMap((row, i) =>
      row.map(
        (value, term): Reported => ({ value, name: (s) => VARIABLE.effect(own[i], s.regressors?.terms[term] ?? "") }),
      ),
    ),
    ...roles.shared.map(
      (k, i): Reported => ({ value: natural(roles.all[k], population.shared[i]), name: () => roles.all[k].name }),
    ),
  ];
}

/** The population that a draw reports. `value` gives a variable by its name. */
export function describedBy(hierarchy: Hierarchy, structure: Structure, value: (name: string) => Expr): Described {
  const { components, types, occasions, regressed, prior } = hierarchy;
  const { all, varying, shared } = rolesOf(hierarchy);
  const own = varying.map((k) => all[k].name);
  const means = (positions: Vector, c = 0): Expr[] =>
    positions.map((k) => value(VARIABLE.mean(structure, all[k].name, c)));
  const neutral = types && value(VARIABLE.expectedUtilityShare);
  const terms = structure.regressors?.terms ?? [];
  return {
    components: tabulate(components, (c) => {
      const sd = own.map((name) => value(VARIABLE.sd(structure, name, c)));
      const cor = (i: number, j: number): Expr =>
        i === j || prior.cor === "independent" ? Number(i === j) : value(VARIABLE.cor(structure, own[j], own[i], c));
      return {
        mean: means(varying, c),
        covariance: symmetricFrom(own.length, (i, j) => ex.mul(sd[i], sd[j], cor(i, j))),
      };
    }),
    componentShares: components > 1 ? tabulate(components, (c) => value(VARIABLE.componentShare(c))) : [1],
    typeShares: neutral === false ? [1] : [ex.sub(1, neutral), neutral],
    sdWithin: occasions ? own.map((name) => value(VARIABLE.sdWithin(name))) : [],
    effects: own.map((name) =>
      regressed.includes(name) ? terms.map((term) => value(VARIABLE.effect(name, term))) : [],
    ),
    shared: means(shared),
  };
}

function parameterVariables(hierarchy: Hierarchy, theta: Vector<Expr>): Reported[] {
  const { all, varying } = rolesOf(hierarchy);
  return varying.map((k, i) => ({
    value: natural(all[k], theta[i]),
    name: (s, sid) => VARIABLE.subject(s, all[k].name, sid),
  }));
}

/** An occasion has its subject's type and component. */
export const occasionVariables = (hierarchy: Hierarchy, theta: Vector<Expr>): Reported[] =>
  hierarchy.occasions ? parameterVariables(hierarchy, theta) : [];

export function subjectVariables(
  hierarchy: Hierarchy,
  theta: Vector<Expr>,
  { component, type }: Membership,
): Reported[] {
  const { components, types } = hierarchy;
  const inComponent = (c: number): Reported => ({
    value: choose(
      component,
      tabulate(components, (other) => Number(other === c)),
    ),
    name: (_, sid) => VARIABLE.inComponent(c, sid),
  });
  return [
    ...parameterVariables(hierarchy, theta),
    ...(types ? [{ value: type, name: (_: Structure, sid: string) => VARIABLE.isExpectedUtility(sid) }] : []),
    ...tabulate(components > 1 ? components : 0, inComponent),
  ];
}

function blankVariables(hierarchy: Hierarchy): Record<"population" | "subject" | "occasion", Reported[]> {
  return {
    population: populationVariables(
      hierarchy,
      decode(
        hierarchy,
        coordinatesFrom(hierarchy, () => 0),
      ),
    ),
    subject: subjectVariables(hierarchy, hierarchy.centres, { component: 0, type: 0 }),
    occasion: occasionVariables(hierarchy, hierarchy.centres),
  };
}

export type VariableCounts = Record<"population" | "perSubject" | "perOccasion", number>;

export function variableCounts(hierarchy: Hierarchy): VariableCounts {
  const { population, subject, occasion } = blankVariables(hierarchy);
  return { population: population.length, perSubject: subject.length, perOccasion: occasion.length };
}

/** The numbers of a block's variables, in a draw of so many subjects. Occasions are the blocks after the subjects. */
export function variablesOfBlock(counts: VariableCounts, subjects: number, block: number): number[] {
  const { population, perSubject, perOccasion } = counts;
  const first = population + perSubject * Math.min(block, subjects) + perOccasion * Math.max(0, block - subjects);
  return tabulate(block < subjects ? perSubject : perOccasion, (v) => first + v);
}

export const POPULATION = -1;

/** The subject whom each variable is about, or `POPULATION`. */
export function variableOwners(hierarchy: Hierarchy, { occasions }: Structure, subjects: number): number[] {
  const counts = variableCounts(hierarchy);
  const owners = tabulate(counts.population, () => POPULATION);
  for (const [block, subject] of [...tabulate(subjects, (own) => own), ...(occasions?.subject ?? [])].entries())
    for (const v of variablesOfBlock(counts, subjects, block)) owners[v] = subject;
  return owners;
}

/** In the order of a draw: the population's, then subject after subject, then occasion after occasion. */
export function variableNames(hierarchy: Hierarchy, structure: Structure, subjects: readonly string[]): string[] {
  const { population, subject, occasion } = blankVariables(hierarchy);
  return [
    ...population.map(({ name }) => name(structure, "")),
    ...subjects.flatMap((sid) => subject.map(({ name }) => name(structure, sid))),
    ...occasionIds(subjects, structure).flatMap((id) => occasion.map(({ name }) => name(structure, id))),
  ];
}
