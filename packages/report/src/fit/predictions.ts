import { type Choices, isPair } from "@certeq/model/internal";
import { type CheckedShare, type Fit, type PredictiveChecks, predictiveChecks } from "@certeq/sampler/internal";
import type * as Plot from "@observablehq/plot";
import { countOf, formatPercent } from "../format.ts";
import {
  COLOUR,
  figure,
  type Html,
  lines,
  type Panel,
  paragraph,
  REFERENCE_LINE,
  type Section,
  table,
} from "../page/index.ts";

/** A share of fewer answers is too coarse to plot. */
const LEAST_ANSWERS = 5;

const isOutside = ({ observed, low, high }: CheckedShare): boolean => observed < low || observed > high;

function sharesPanel(title: string, shares: readonly CheckedShare[], measure: string): Panel {
  const ends = shares.flatMap(({ predicted, observed }) => [predicted, observed]);
  const domain = [ends.reduce((a, b) => Math.min(a, b), 0), ends.reduce((a, b) => Math.max(a, b), 1)];
  const size = shares.length > 300 ? 3 : 6;
  const dots = (own: readonly CheckedShare[], stroke: string): Plot.Markish =>
    lines(
      own.map(({ predicted, observed }) => [[predicted, observed]]),
      { stroke, strokeWidth: size, strokeOpacity: 0.75 },
    );
  return {
    title,
    x: { label: `Predicted ${measure}`, domain, inset: 5 },
    y: { label: `Observed ${measure}`, domain, inset: 5 },
    marks: [
      lines(
        [
          [
            [0, 0],
            [1, 1],
          ],
        ],
        REFERENCE_LINE,
      ),
      dots(
        shares.filter((share) => !isOutside(share)),
        COLOUR.blue,
      ),
      dots(shares.filter(isOutside), COLOUR.vermilion),
    ],
  };
}

function sharesFigure({ byQuestion, bySubject, byAnswer }: PredictiveChecks, arePairs: boolean): Html[] {
  const measure = arePairs ? "share choosing left" : "mean answer";
  const kinds = [
    ["question", byQuestion],
    ["subject", bySubject],
    ["possible answer", byAnswer],
  ] as const;
  const shown = kinds
    .map(([noun, shares]) => ({ noun, shares: shares.filter(({ cases }) => cases >= LEAST_ANSWERS) }))
    .filter(({ shares }) => shares.length > 0);
  if (shown.length === 0) return [];
  const counts = shown.map(
    ({ noun, shares }) => `${shares.filter(isOutside).length} of ${countOf(shares.length, noun)}`,
  );
  return [
    paragraph(
      arePairs
        ? ""
        : "Each answer is placed on a scale from 0 to 1: the share of left, or from a menu's first option to its last, or from a lottery's lowest prize to its highest. For a menu or a price list, the share of each possible answer is checked too. ",
      `${arePairs ? "The share choosing left" : "The observed value"} lies outside its 90% range for ${counts.join(" and for ")}. `,
      "Where the model is right, that happens to about one in ten, or to fewer.",
    ),
    figure({
      name: "predictions",
      caption: `Observed against predicted shares, where there are at least ${LEAST_ANSWERS} answers. Where the model fits, points lie near the diagonal.`,
      panels: shown.map(({ noun, shares }) =>
        sharesPanel(`Each ${noun}`, shares, noun === "possible answer" ? "share" : measure),
      ),
      columns: 2,
      height: 340,
      legend: [
        { label: "Within its 90% range", colour: COLOUR.blue, mark: "dot" },
        { label: "Outside it", colour: COLOUR.vermilion, mark: "dot" },
      ],
    }),
  ];
}

function patternsTable({ consistency, multipleSwitching }: PredictiveChecks): Html | false {
  const rows = [
    consistency && { ...consistency, pattern: "Repeated pairs answered as before" },
    multipleSwitching && { ...multipleSwitching, pattern: "Price lists with more than one switch" },
  ].filter((row) => row !== undefined);
  const lists = multipleSwitching
    ? ` The questions make ${countOf(multipleSwitching.lists, "price list")}, of pairs that differ in one prize or probability.`
    : "";
  const reading = (row: CheckedShare): string =>
    isOutside(row) ? `${row.observed > row.high ? "more" : "fewer"} than predicted` : "as predicted";
  return (
    rows.length > 0 &&
    table({
      name: "patterns",
      caption: `Patterns within a subject's answers, with the mean and the 90% range of the simulated studies.${lists}`,
      rows,
      columns: [
        ["Pattern", (row) => row.pattern],
        ["Cases", (row) => row.cases],
        ["Observed", (row) => formatPercent(row.observed)],
        ["Predicted", (row) => formatPercent(row.predicted)],
        ["5%", (row) => formatPercent(row.low)],
        ["95%", (row) => formatPercent(row.high)],
        ["Reading", reading],
      ],
    })
  );
}

export function predictionsSection(fit: Fit, choices: Choices): Section {
  const checks = predictiveChecks(fit, choices);
  return {
    heading: "Fit to the choices",
    content: [
      paragraph(
        `These are posterior predictive checks. The study was simulated ${checks.studies} times, with the same subjects and questions, each time from another draw of the posterior. `,
        "A feature of the real answers that the simulated ones seldom show is one that the model misses.",
      ),
      sharesFigure(checks, choices.questions.every(isPair)),
      patternsTable(checks),
    ],
  };
}
