import type { Choices } from "@certeq/model/internal";
import { effectsOf, estimatesOf, type Fit, typicalInGroup } from "@certeq/sampler/internal";
import { describeModel, modelName, withoutAdvice } from "../describe-model.ts";
import { describeQuestions } from "../describe-questions.ts";
import { findingAndVerdict, mainFinding, passedChecks, type Reported } from "../effects/finding.ts";
import { describeDerived, effectsSection } from "../effects/section.ts";
import { countOf, formatLevel } from "../format.ts";
import { page, type Section } from "../page/index.ts";
import { chainsSection } from "./chains.ts";
import { describePopulation, describePriors, describeSampling } from "./methods.ts";
import { describeReliability, occasionsSection } from "./occasions.ts";
import { averageSubject, populationSection } from "./population.ts";
import { predictionsSection } from "./predictions.ts";
import { byParameter, groupsSection, subjectsSection } from "./subjects.ts";
import { fitFindings } from "./verdict.ts";
import { curveDraws } from "./view.ts";

function covariatesSection(fit: Fit, choices: Choices, reported: Reported): Section | undefined {
  if (!fit.structure.regressors) return undefined;
  return effectsSection(reported, {
    model: fit.model,
    questions: choices.questions,
    caption: `the typical ${fit.structure.types ? "rank-dependent " : ""}subject of each group, with any other covariates at their averages. Lines are posterior medians, in ${formatLevel(reported.level)} credible bands.`,
    columnsOf: typicalInGroup(fit, curveDraws(fit)),
  });
}

/** `remarks` are sentences about the data, such as which rows were left out. */
export function fitReport(fit: Fit, choices: Choices, remarks: readonly string[] = []): string {
  const reported: Reported = { ...effectsOf(fit), intervals: "credible" };
  const { subjects } = estimatesOf(fit);
  const estimates = byParameter(fit.model, subjects);
  const medians = estimates.map(({ rows }) => rows.map(({ median }) => median));
  const findings = fitFindings(fit);
  const data = `${countOf(choices.question.length, "choice")} by ${countOf(fit.subjects.length, "subject")}`;
  const main = mainFinding(reported, averageSubject(fit));
  const more = !fit.structure.regressors && describeReliability(fit);
  return page({
    title: "Risk preferences",
    subtitle: `Hierarchical Bayesian fit of ${modelName(fit.model)} to ${data}`,
    opening: findingAndVerdict({ checks: fit.checks, findings, remarks, main, more }),
    sections: [
      covariatesSection(fit, choices, reported),
      populationSection(fit, reported, choices.questions, medians),
      occasionsSection(fit),
      groupsSection(fit, subjects),
      subjectsSection(fit, estimates),
    ],
    methods: [
      `The data are ${data}.`,
      ...withoutAdvice(remarks),
      describeModel(fit.model, fit.checks),
      describeQuestions(choices),
      ...describePopulation(fit),
      describeDerived(reported),
      ...describePriors(fit),
      ...describeSampling(fit),
    ],
    diagnostics: [predictionsSection(fit, choices), chainsSection(fit, passedChecks(fit.checks, findings))],
    seed: fit.seed,
  });
}
