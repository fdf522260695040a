// Estimates in words and as tables, for the report and the command's summary.

import type { Estimate, MlBesideBayes, MleResult, ParameterEstimate } from "@certeq/mle/internal";
import { isDetermined } from "@certeq/model/internal";
import { mean } from "@certeq/numeric/internal";
import { countOf, formatNumber, formatPercent, type TableContent } from "../format.ts";
import { withNotes } from "../marked.ts";
import { symbolCell } from "../symbols.ts";
import { type Finding, sharedFindings } from "../verdict.ts";
import { describePooledTests, describeSubjectTests } from "./tests.ts";

export function mleFindings(result: MleResult): Finding[] {
  const [prediction, ...rest] = sharedFindings(result, "estimates.csv");
  if (result.checks.verdict !== "not converged") return [prediction, ...rest];
  return [{ tone: "warning", headline: "Not converged: do not rely on these results.", details: [] }, ...rest];
}

export function pooledTable({ pooled, level, checks }: MleResult): TableContent<[string, ParameterEstimate]> {
  const table: ReturnType<typeof pooledTable> = {
    rows: Object.entries(pooled.parameters),
    columns: [
      [{ value: "pooled", label: "Parameter" }, ([name]) => symbolCell(name)],
      [{ value: "estimate", label: "Estimate" }, ([, { value }]) => value],
      [{ value: "se", label: "SE" }, ([, { se }]) => se],
      [`${formatPercent(level)} from`, ([, { low }]) => low],
      ["to", ([, { high }]) => high],
    ],
  };
  return withNotes(table, ([name]) => isDetermined(checks, name));
}

export function describePooled(result: MleResult): string[] {
  const { pooled, regression, effects } = result;
  const { status, note, logLikelihood, aic, bic } = pooled;
  const errors =
    regression.clusters > 1
      ? `Errors and tests are clustered by ${regression.cluster ? `${regression.cluster} (${regression.clusters} clusters)` : "subject"}.`
      : "There is one subject, so errors are not clustered.";
  return [
    note ? `The pooled estimate (${status}) has no standard errors: ${note}.` : errors,
    ...(effects.length > 0 ? ["The pooled parameters are those at the average covariates."] : []),
    ...(regression.weights ? [`Answers are weighted by ${regression.weights}, scaled to average 1.`] : []),
    `Log-likelihood ${logLikelihood.toFixed(2)}, AIC ${aic.toFixed(1)}, BIC ${bic.toFixed(1)}.`,
    ...describePooledTests(result),
  ];
}

export function statusCounts(subjects: readonly Estimate[]): Record<Estimate["status"], number> {
  const counts = { converged: 0, boundary: 0, unidentified: 0 };
  for (const { status } of subjects) counts[status]++;
  return counts;
}

export function describeSubjects(result: MleResult): string[] {
  const { subjects, shared } = result;
  if (subjects.length === 0) return [];
  const { converged, boundary, unidentified } = statusCounts(subjects);
  const common = shared.map((name) => `${name} = ${formatNumber(subjects[0].parameters[name].value)}`);
  return [
    `Of ${countOf(subjects.length, "subject")}, ${converged} converged, ${boundary} ended on a boundary and ${unidentified} ${unidentified === 1 ? "is" : "are"} unidentified.`,
    common.length > 0 && `All share ${common.join(", ")}.`,
    ...describeSubjectTests(result),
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
