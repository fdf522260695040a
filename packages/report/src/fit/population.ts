import {
  columnOf,
  type EffectRow,
  isDetermined,
  type Posterior,
  parametersOf,
  type Question,
  subjectDraws,
  toNatural,
  VARIABLE,
} from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import type { Summarised } from "@certeq/sampler/internal";
import { effectsOf, type FitWithChoices, populationEstimates, type SummaryRow } from "@certeq/sampler/internal";
import * as Plot from "@observablehq/plot";
import { type CurveSeries, curvePanels } from "../curves.ts";
import { effectTable } from "../effect-tables.ts";
import { withNotes } from "../marked.ts";
import {
  COLOUR,
  figure,
  type Html,
  type Panel,
  paragraph,
  REFERENCE_LINE,
  type Section,
  seriesColour,
  table,
} from "../page/index.ts";
import { typicalTable } from "./estimates.ts";
import { diagnosticCell } from "./view.ts";

const CURVE_DRAWS = 400;
const MOST_SUBJECT_CURVES = 60;

const evenlySpaced = (total: number, most: number): number[] =>
  tabulate(Math.min(total, most), (at) => Math.floor((at * total) / Math.min(total, most)));

function typicalCurves({ model, structure, draws }: Posterior, component: number): CurveSeries {
  const picked = evenlySpaced(draws.chains * draws.perChain, CURVE_DRAWS);
  const columns = parametersOf(model).map((parameter) => {
    const means = columnOf(draws, VARIABLE.mean(structure, parameter.name, component));
    return picked.map((draw) => toNatural(parameter, means[draw]));
  });
  return { columns, colour: seriesColour(component) };
}

function ownCurves(fit: Posterior, questions: readonly Question[]): Html {
  const picked = evenlySpaced(fit.draws.chains * fit.draws.perChain, CURVE_DRAWS);
  const columns = subjectDraws(fit, fit.subjects[0]).map((column) => picked.map((draw) => column[draw]));
  return figure({
    name: "curves",
    caption: "The subject's curves: posterior median and 90% credible band. Dashed lines are risk neutrality.",
    panels: curvePanels(fit.model, questions, [{ columns, colour: seriesColour(0) }]),
    height: 320,
  });
}

function curves(fit: Summarised, questions: readonly Question[], subjectMedians: readonly (readonly number[])[]): Html {
  const { components, types } = fit.structure;
  const shown = evenlySpaced(fit.subjects.length, MOST_SUBJECT_CURVES);
  const subjects: CurveSeries = {
    columns: subjectMedians.map((own) => shown.map((at) => own[at])),
    colour: COLOUR.grey,
    show: "each",
  };
  const typical = types ? "Typical rank-dependent subject" : "Typical subject";
  return figure({
    name: "curves",
    caption: `The typical subject's curves: posterior median and 90% credible band. Thin lines are ${shown.length < fit.subjects.length ? `${shown.length} of the ` : ""}subjects, each at their posterior medians.`,
    panels: curvePanels(fit.model, questions, [
      subjects,
      ...tabulate(components, (component) => typicalCurves(fit, component)),
    ]),
    height: 320,
    legend: [
      ...tabulate(components, (at) => ({
        label: components > 1 ? `Component ${at + 1}` : typical,
        colour: seriesColour(at),
      })),
      { label: "Subjects", colour: COLOUR.grey },
      { label: "Risk neutral", colour: COLOUR.black, mark: "dashed" },
    ],
  });
}

/** `subjectMedians` has a column for each free parameter, with a value for each subject. */
export function populationSection(
  fit: Summarised,
  questions: readonly Question[],
  subjectMedians: readonly (readonly number[])[],
): Section {
  const { types, regressors } = fit.structure;
  const caption = [
    fit.subjects.length === 1
      ? "The subject's own estimates: posterior median and credible interval."
      : "The typical subject, who sits at the population's mean on the working scale: posterior median and 90% credible interval.",
    regressors && "Covariates are at their averages.",
    types && "Weighting parameters are those of the rank-dependent type.",
  ];
  const statistics = ["mean", "sd", "q5", "median", "q95", "mcse_mean", "ess_bulk", "ess_tail", "rhat"] as const;
  const scales = parametersOf(fit.model).map(({ name, transform, lower }) => {
    const shifted = lower ? `(${name} − ${lower})` : name;
    return { identity: name, log: `ln ${shifted}`, probit: `the inverse normal of ${name}` }[transform];
  });
  return {
    heading: fit.subjects.length === 1 ? "Estimates" : "Population",
    content: [
      table({ name: "typical-subject", caption: caption.filter(Boolean).join(" "), ...typicalTable(fit) }),
      fit.subjects.length === 1 ? ownCurves(fit, questions) : curves(fit, questions, subjectMedians),
      table({
        name: "population",
        caption: `The population on the working scale, which is ${scales.join(", ")}.`,
        ...withNotes<SummaryRow>(
          {
            rows: populationEstimates(fit).population,
            columns: [
              ["variable", (row) => row.variable],
              ...statistics.map((name) => [name, (row: SummaryRow) => diagnosticCell(row, name)] as const),
            ],
          },
          (row) => isDetermined(fit.checks, row.variable),
        ),
      }),
    ],
  };
}

const LONGEST_TERM = 22;

function effectPanel(effects: readonly EffectRow[]): Panel {
  const [{ quantity }] = effects;
  const shorten = (term: string): string => (term.length > LONGEST_TERM ? `${term.slice(0, LONGEST_TERM - 1)}…` : term);
  return {
    marginLeft: 34 + 6.5 * Math.max(...effects.map(({ term }) => shorten(term).length)),
    x: { label: `Change in ${quantity}`, nice: true },
    y: { label: "Covariate", type: "point", domain: effects.map(({ term }) => term), tickFormat: shorten },
    marks: [
      Plot.ruleX([0], REFERENCE_LINE),
      Plot.ruleY(effects, { y: "term", x1: "low", x2: "high", stroke: COLOUR.sky, strokeWidth: 3 }),
      Plot.dot(effects, { y: "term", x: "estimate", fill: COLOUR.blue, r: 4 }),
    ],
  };
}

export function covariatesSection(fit: FitWithChoices): Section | undefined {
  const { regressors } = fit.structure;
  if (!regressors) return undefined;
  const effects = effectTable(effectsOf(fit));
  const byParameter = regressors.parameters.map((name) => effects.rows.filter(({ quantity }) => quantity === name));
  return {
    heading: "Covariates",
    content: [
      paragraph(
        "Each effect is the average change over subjects for one more unit of a number, or for a category against the base category, with the other covariates held as they are.",
      ),
      figure({
        name: "effects",
        caption: `Effects of the covariates: posterior mean and ${Number((100 * effectsOf(fit).level).toPrecision(6))}% credible interval.`,
        panels: byParameter.map(effectPanel),
        columns: 2,
        height: 100 + 22 * regressors.terms.length,
      }),
      table({
        name: "effects",
        caption: "The same effects, with the posterior probability that each is positive.",
        ...effects,
      }),
    ],
  };
}
