// Estimates in words and as tables, for the report and the command's summary.
import type { Estimate, MlBesideBayes, MleResult, ParameterEstimate, Test } from "@certeq/mle/internal";
import { mean } from "@certeq/numeric/internal";
import { countOf, formatNumber, formatPercent, type TableContent } from "../format.ts";

/** The size at which subjects are counted as rejecting expected utility. */
const SIZE = 0.05;

export function pooledTable({ pooled, level }: MleResult): TableContent<[string, ParameterEstimate]> {
  return {
    rows: Object.entries(pooled.parameters),
    columns: [
      ["pooled", ([name]) => name],
      ["estimate", ([, { value }]) => value],
      ["se", ([, { se }]) => se],
      [`${formatPercent(level)} from`, ([, { low }]) => low],
      ["to", ([, { high }]) => high],
    ],
  };
}

export function describePooled({ pooled, choices }: MleResult): string[] {
  const { status, note, wald, likelihoodRatio, logLikelihood, aic, bic } = pooled;
  const errors =
    choices.subjects.length > 1
      ? "Errors and tests are clustered by subject."
      : "There is one subject, so errors are not clustered.";
  const test = (name: string, own?: Test): string[] =>
    own ? [`${name} ${formatNumber(own.statistic)} (p ${own.p > 0 ? `= ${formatNumber(own.p)}` : "< 1e-300"})`] : [];
  const tests = [...test("Wald", wald), ...test("likelihood ratio", likelihoodRatio)];
  return [
    note ? `The pooled estimate (${status}) has no standard errors: ${note}.` : errors,
    `Log-likelihood ${logLikelihood.toFixed(2)}, AIC ${aic.toFixed(1)}, BIC ${bic.toFixed(1)}.`,
    ...(tests.length > 0 ? [`Against expected utility: ${tests.join(", ")}.`] : []),
  ];
}

export function statusCounts(subjects: readonly Estimate[]): Record<Estimate["status"], number> {
  const counts = { converged: 0, boundary: 0, unidentified: 0 };
  for (const { status } of subjects) counts[status]++;
  return counts;
}

export function describeSubjects({ subjects, shared, model }: MleResult): string[] {
  if (subjects.length === 0) return [];
  const { converged, boundary, unidentified } = statusCounts(subjects);
  const rejecting = (name: string, tests: (Test | undefined)[]): string[] => {
    const made = tests.filter((test) => test !== undefined);
    return made.length > 0 ? [`${made.filter(({ p }) => p < SIZE).length} of ${made.length} by the ${name}`] : [];
  };
  const rejections = [
    ...rejecting(
      "likelihood ratio",
      subjects.map(({ likelihoodRatio }) => likelihoodRatio),
    ),
    ...rejecting(
      "Wald test",
      subjects.map(({ wald }) => wald),
    ),
  ];
  const common = shared.map((name) => `${name} = ${formatNumber(subjects[0].parameters[name].value)}`);
  return [
    `Of ${countOf(subjects.length, "subject")}, ${converged} converged, ${boundary} ended on a boundary and ${unidentified} ${unidentified === 1 ? "is" : "are"} unidentified.`,
    common.length > 0 && `All share ${common.join(", ")}.`,
    rejections.length > 0 && `Expected utility is rejected at ${formatPercent(SIZE)} for ${rejections.join(", and ")}.`,
    rejections.length > 0 &&
      model.weighting === "prelec-rho" &&
      "Under expected utility rho has no effect, so these p-values are not exact: certeq evaluate gives the tests' size.",
  ].filter((line) => line !== false);
}

export function insideTable({ groups, representative, subjects }: MlBesideBayes): TableContent<number> {
  const shares = subjects.flatMap(({ inside }) => (inside ? [inside] : []));
  return {
    rows: [...groups.keys()],
    columns: [
      ["posterior inside the ML intervals", (g) => groups[g]],
      ["representative agent", (g) => representative.inside?.[g]],
      ["mean of converged subjects", (g) => mean(shares.map((own) => own[g]))],
    ],
  };
}
