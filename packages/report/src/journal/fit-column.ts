import { isDetermined, type Parameter, parameterPosition, parametersOf, VARIABLE } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import {
  effectsOf,
  type Fit,
  populationEstimates,
  reliabilitiesOf,
  typicalEstimates,
  variableEstimate,
} from "@certeq/sampler/internal";
import { describeWorkingScale } from "../describe-model.ts";
import { RELIABILITY_MEANING } from "../fit/occasions.ts";
import { ofComponent } from "../fit/view.ts";
import { capitalised } from "../format.ts";
import { titleOf, workingTitle } from "../symbols.ts";
import {
  coefficientsTitle,
  countFact,
  type Entry,
  effectEntries,
  type Fact,
  fact,
  type JournalColumn,
  modelFacts,
  PARAMETERS_TITLE,
  predictionFact,
} from "./column.ts";
import { sharedNotes } from "./notes.ts";

function populationEntries(fit: Fit): Entry[] {
  const { model, structure, checks } = fit;
  const entry = (variable: string, row: Pick<Entry, "part" | "title" | "label" | "term">): Entry => ({
    ...row,
    ...variableEstimate(fit, variable),
    quantity: variable,
    determined: isDetermined(checks, variable),
  });
  const parameters = parametersOf(model);
  const varying = parameters.filter(({ name }) => !structure.shared.includes(name));
  const byComponent = (entryOf: (parameter: Parameter, component: number, suffix: string) => Entry): Entry[] =>
    tabulate(structure.components, (at) => varying.map((own) => entryOf(own, at, ofComponent(fit, at + 1)))).flat();
  const { terms = [], parameters: regressed = [] } = structure.regressors ?? {};
  const overOccasions = (): Entry[] => [
    ...varying.map((own) =>
      entry(VARIABLE.sdWithin(own.name), { part: "spreads", title: "SD between occasions", label: workingTitle(own) }),
    ),
    ...reliabilitiesOf(fit).map(({ parameter, component, determined }) => ({
      ...entry(VARIABLE.reliability(structure, parameter, component - 1), {
        part: "reliability",
        title: `Reliability${ofComponent(fit, component)}`,
        label: titleOf(parameters[parameterPosition(parameters, parameter, "Reliability")]),
      }),
      determined,
    })),
  ];
  return [
    ...terms.flatMap((term) =>
      parameters
        .filter(({ name }) => regressed.includes(name))
        .map((own) => ({
          ...entry(VARIABLE.effect(own.name, term), {
            part: "coefficients",
            title: coefficientsTitle(term),
            label: workingTitle(own),
            term,
          }),
          quantity: own.name,
        })),
    ),
    ...populationEstimates(fit).shares.map(({ variable, group }) =>
      entry(variable, { part: "shares", title: "Shares of the population", label: capitalised(group) }),
    ),
    ...byComponent((own, at, suffix) =>
      entry(VARIABLE.sd(structure, own.name, at), {
        part: "spreads",
        title: `SD between subjects${suffix}`,
        label: workingTitle(own),
      }),
    ).filter(() => fit.subjects.length > 1),
    ...(structure.occasions ? overOccasions() : []),
  ];
}

function factsOf({ model, subjects, structure, choices, summary, checks }: Fit): Fact[] {
  const rhat = summary.reduce((most, row) => Math.max(most, row.rhat), 0);
  const ess = summary.reduce((least, row) => Math.min(least, row.ess_bulk, row.ess_tail), Infinity);
  return [
    ...modelFacts("Bayesian", model),
    countFact("Subjects", subjects.length),
    ...(structure.occasions ? [countFact("Occasions", structure.occasions.labels.length)] : []),
    countFact("Choices", choices.subject.length),
    predictionFact(checks),
    ...(Number.isFinite(rhat) ? [fact("Largest R-hat", rhat, rhat.toFixed(3))] : []),
    ...(Number.isFinite(ess) ? [countFact("Least effective sample size", Math.floor(ess))] : []),
  ];
}

export function fitColumn(fit: Fit, name: string): JournalColumn {
  const { model, checks, structure } = fit;
  const estimates = effectsOf(fit);
  const typical = typicalEstimates(fit).map(
    ({ parameter, component, ...own }): Entry => ({
      ...own,
      part: "parameters",
      title: PARAMETERS_TITLE + (component ? ofComponent(fit, component) : ""),
      label: titleOf(parameter),
      quantity: parameter.name,
    }),
  );
  const who =
    fit.subjects.length > 1
      ? `the ${structure.types ? "rank-dependent " : ""}subject at the population's mean${structure.regressors ? " and the average covariates" : ""}`
      : "the one subject";
  return {
    name,
    verdict: checks.verdict,
    level: estimates.level,
    intervals: "credible",
    entries: [...typical, ...effectEntries(estimates), ...populationEntries(fit)],
    facts: factsOf(fit),
    notes: [
      {
        text: "Estimates are posterior medians from a hierarchical model; sums of money and effects are posterior means, averaged over subjects.",
      },
      { text: `Parameters are those of ${who}.`, part: "parameters" },
      ...sharedNotes(model, checks, estimates),
      { text: describeWorkingScale(model), part: "coefficients" },
      { text: "SD is the standard deviation.", part: "spreads" },
      { text: RELIABILITY_MEANING, part: "reliability" },
      { text: "R-hat is the potential scale reduction of the chains." },
    ],
  };
}
