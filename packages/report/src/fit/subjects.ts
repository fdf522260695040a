import { type Parameter, parametersOf, subjectDraws, VARIABLE } from "@certeq/model/internal";
import { mean } from "@certeq/numeric/internal";
import { type ColumnSummary, summariseColumn } from "@certeq/sampler/internal";
import * as Plot from "@observablehq/plot";
import {
  collapsed,
  countAxis,
  figure,
  histogram,
  type Panel,
  REFERENCE_LINE,
  rankedIntervals,
  type Section,
  table,
} from "../page/index.ts";
import { shareTable } from "./estimates.ts";
import { axisLabel, neutralValue, rowFinder, type Summarised } from "./view.ts";

/** One parameter's posterior for every subject. */
export interface SubjectEstimates {
  parameter: Parameter;
  rows: ColumnSummary[];
}

/** With types, a subject's weighting parameters average over them, being neutral under expected utility. */
export function subjectEstimates(fit: Summarised): SubjectEstimates[] {
  const { structure, subjects, draws } = fit;
  const rowOf = rowFinder(fit);
  return parametersOf(fit.model).map((parameter, at) => ({
    parameter,
    rows: subjects.map((sid) =>
      structure.types && parameter.neutral !== undefined
        ? summariseColumn(subjectDraws(fit, sid)[at], draws.chains)
        : rowOf(VARIABLE.subject(structure, parameter.name, sid)),
    ),
  }));
}

function modesPanel({ parameter, rows }: SubjectEstimates): Panel {
  const modes = rows.map(({ mode }) => mode);
  return {
    x: { label: axisLabel(parameter) },
    y: countAxis("Subjects"),
    marks: [histogram(modes), Plot.ruleX([mean(modes)], REFERENCE_LINE)],
  };
}

function intervalsPanel(subjects: readonly string[], { parameter, rows }: SubjectEstimates): Panel {
  const intervals = rows.map(({ q5, median, q95 }, at) => ({ sid: subjects[at], low: q5, middle: median, high: q95 }));
  const [lowest, highest] = rows.reduce(
    ([low, high], row) => [Math.min(low, row.q5), Math.max(high, row.q95)],
    [Infinity, 0],
  );
  const log = parameter.transform === "log" && lowest > 0 && highest > 10 * lowest;
  return rankedIntervals(axisLabel(parameter), intervals, { log, reference: neutralValue(parameter) });
}

export function subjectsSection(fit: Summarised, all: readonly SubjectEstimates[]): Section | undefined {
  const estimates = all.filter(({ parameter }) => !fit.structure.shared.includes(parameter.name));
  if (estimates.length === 0) return undefined;
  const { subjects } = fit;
  const columns = estimates.flatMap(({ parameter: { name }, rows }) =>
    (
      [
        [name, "median"],
        [`${name} 5%`, "q5"],
        [`${name} 95%`, "q95"],
      ] as const
    ).map(([heading, statistic]) => [heading, (at: number) => rows[at][statistic]] as const),
  );
  const layout = { height: 250 };
  return {
    heading: "Subjects",
    content: [
      subjects.length > 1 &&
        figure({
          name: "subject-modes",
          caption: "The subjects' posterior modes. Dashed lines are their averages.",
          panels: estimates.map(modesPanel),
          ...layout,
        }),
      figure({
        name: "subject-intervals",
        caption: "Each subject's posterior median and 90% credible interval. Dashed lines are the risk-neutral values.",
        panels: estimates.map((own) => intervalsPanel(subjects, own)),
        ...layout,
      }),
      collapsed(
        "Every subject's estimates",
        table({
          name: "subjects",
          caption: "Posterior medians and 90% credible intervals.",
          rows: [...subjects.keys()],
          columns: [["sid", (at) => subjects[at]], ...columns],
        }),
      ),
    ],
  };
}

export function groupsSection(fit: Summarised): Section | undefined {
  const shares = shareTable(fit);
  if (shares.rows.length === 0) return undefined;
  const rowOf = rowFinder(fit);
  const panels = shares.rows.map(({ group, membership }) => ({
    x: { label: `Probability of ${group}`, domain: [0, 1] },
    y: countAxis("Subjects"),
    marks: [
      histogram(
        fit.subjects.map((sid) => rowOf(membership(sid)).mean),
        [0, 1],
      ),
    ],
  }));
  return {
    heading: fit.structure.types ? "Types" : "Components",
    content: [
      table({
        name: "shares",
        caption: "Shares of the population: posterior median and 90% credible interval.",
        ...shares,
      }),
      figure({
        name: "membership",
        caption: "Subjects by their posterior probability of each group. Those near 0 or 1 are classified firmly.",
        panels,
        height: 240,
      }),
      collapsed(
        "Every subject's probabilities",
        table({
          name: "membership",
          caption: "Each subject's posterior probability of each group.",
          rows: fit.subjects,
          columns: [
            ["sid", (sid) => sid],
            ...shares.rows.map(
              ({ group, membership }) => [group, (sid: string) => rowOf(membership(sid)).mean] as const,
            ),
          ],
        }),
      ),
    ],
  };
}
