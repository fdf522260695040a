import { type Model, neutralValue, type Parameter, parametersOf } from "@certeq/model/internal";
import { mean } from "@certeq/numeric/internal";
import type { ColumnSummary, SubjectEstimates, Summarised } from "@certeq/sampler/internal";
import * as Plot from "@observablehq/plot";
import { markedHeading } from "../marked.ts";
import {
  collapsed,
  countAxis,
  figure,
  histogram,
  type Panel,
  REFERENCE_LINE,
  rangeOfBulk,
  rankedIntervals,
  type Section,
  table,
} from "../page/index.ts";
import { SUBJECT } from "../symbols.ts";
import { shareTable } from "./estimates.ts";
import { axisLabel } from "./view.ts";

/** One parameter's posterior for every subject. */
export interface AcrossSubjects {
  parameter: Parameter;
  rows: ColumnSummary[];
}

export function byParameter(model: Model, subjects: readonly SubjectEstimates[]): AcrossSubjects[] {
  return parametersOf(model).map((parameter) => ({
    parameter,
    rows: subjects.map(({ parameters }) => parameters[parameter.name]),
  }));
}

function modesPanel({ checks }: Summarised, { parameter, rows }: AcrossSubjects): Panel {
  const modes = rows.map(({ mode }) => mode);
  const [range, average] = [rangeOfBulk(modes), mean(modes)];
  return {
    x: { label: axisLabel(parameter, checks) },
    y: countAxis("Subjects"),
    marks: [
      histogram(modes, range),
      average >= range[0] && average <= range[1] ? Plot.ruleX([average], REFERENCE_LINE) : null,
    ],
  };
}

function intervalsPanel({ subjects, checks }: Summarised, { parameter, rows }: AcrossSubjects): Panel {
  const intervals = rows.map(({ q5, median, q95 }, at) => ({ sid: subjects[at], low: q5, middle: median, high: q95 }));
  const [lowest, highest] = rows.reduce(
    ([low, high], row) => [Math.min(low, row.q5), Math.max(high, row.q95)],
    [Infinity, 0],
  );
  const log = parameter.transform === "log" && lowest > 0 && highest > 10 * lowest;
  return rankedIntervals(axisLabel(parameter, checks), intervals, { log, reference: neutralValue(parameter) });
}

export function subjectsSection(fit: Summarised, all: readonly AcrossSubjects[]): Section | undefined {
  const estimates = all.filter(({ parameter }) => !fit.structure.shared.includes(parameter.name));
  if (estimates.length === 0) return undefined;
  const { subjects } = fit;
  const columns = estimates.flatMap(({ parameter: { name }, rows }) =>
    (
      [
        [markedHeading(fit.checks, name), "median"],
        [{ value: `${name} 5%`, label: "5%" }, "q5"],
        [{ value: `${name} 95%`, label: "95%" }, "q95"],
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
          panels: estimates.map((own) => modesPanel(fit, own)),
          ...layout,
        }),
      figure({
        name: "subject-intervals",
        caption: `Each subject's posterior median and 90% credible interval${fit.structure.occasions ? ", for the preferences that last over occasions" : ""}. Dashed lines are the risk-neutral values.`,
        panels: estimates.map((own) => intervalsPanel(fit, own)),
        ...layout,
      }),
      collapsed(
        "Every subject's estimates",
        table({
          name: "subjects",
          caption: "Posterior medians and 90% credible intervals.",
          rows: [...subjects.keys()],
          columns: [[SUBJECT, (at) => subjects[at]], ...columns],
        }),
      ),
    ],
  };
}

export function groupsSection(fit: Summarised, subjects: readonly SubjectEstimates[]): Section | undefined {
  const shares = shareTable(fit);
  if (shares.rows.length === 0) return undefined;
  const panels = shares.rows.map(({ group }) => ({
    x: { label: `Probability of ${group}`, domain: [0, 1] },
    y: countAxis("Subjects"),
    marks: [
      histogram(
        subjects.map(({ membership }) => membership[group]),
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
          rows: subjects,
          columns: [
            [SUBJECT, ({ sid }) => sid],
            ...shares.rows.map(
              ({ group }) => [group, ({ membership }: SubjectEstimates) => membership[group]] as const,
            ),
          ],
        }),
      ),
    ],
  };
}
