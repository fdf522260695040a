import type { Choices, Posterior } from "@certeq/model/internal";
import { type PredictedChoice, predictChoices, thinned } from "@certeq/sampler/internal";
import * as Plot from "@observablehq/plot";
import { formatPercent } from "../format.ts";
import { COLOUR, figure, lines, type Panel, paragraph, REFERENCE_LINE, type Section } from "../page/index.ts";

/** Shares are means over many choices, so a few draws of each subject fix them. */
const DRAWS = 24;
const BINS = 10;
/** A share of fewer answers is too coarse to plot. */
const LEAST_ANSWERS = 5;

type Point = [predicted: number, observed: number];

function sharesBy(choices: readonly PredictedChoice[], groupOf: (choice: PredictedChoice) => number): Point[] {
  const groups = new Map<number, { count: number; predicted: number; observed: number }>();
  for (const choice of choices) {
    const group = groups.get(groupOf(choice)) ?? { count: 0, predicted: 0, observed: 0 };
    groups.set(groupOf(choice), group);
    group.count += choice.count;
    group.predicted += choice.count * choice.chanceOfLeft;
    group.observed += choice.count * choice.choseLeft;
  }
  return [...groups.values()]
    .filter(({ count }) => count >= LEAST_ANSWERS)
    .map(({ count, predicted, observed }) => [predicted / count, observed / count]);
}

function sharesPanel(title: string, points: readonly Point[]): Panel {
  const size = points.length > 300 ? 3 : 6;
  return {
    title,
    x: { label: "Predicted share choosing left", domain: [0, 1] },
    y: { label: "Observed share choosing left", domain: [0, 1] },
    marks: [
      Plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        REFERENCE_LINE,
      ),
      lines(
        points.map((point) => [point]),
        { stroke: COLOUR.blue, strokeWidth: size, strokeOpacity: 0.75 },
      ),
    ],
  };
}

export function predictionsSection(fit: Posterior, choices: Choices): Section {
  const predicted = predictChoices(thinned(fit, DRAWS), choices);
  const byPair = sharesBy(predicted, ({ pair }) => pair);
  const byChance = sharesBy(predicted, ({ chanceOfLeft }) => Math.min(BINS - 1, Math.floor(chanceOfLeft * BINS)));
  const hits = predicted.reduce(
    (total, { count, chanceOfLeft, choseLeft }) => total + count * (chanceOfLeft > 0.5 ? choseLeft : 1 - choseLeft),
    0,
  );
  const panels = [
    ...(byPair.length > 0 ? [sharesPanel("Each pair of lotteries", byPair)] : []),
    sharesPanel("Choices grouped by prediction", byChance),
  ];
  return {
    heading: "Fit to the choices",
    content: [
      paragraph(
        `The lottery that the model favours was chosen in ${formatPercent(hits / choices.pair.length)} of the choices. `,
        "These are the choices that it was fitted to; certeq compare scores it on choices left out.",
      ),
      figure({
        name: "predictions",
        caption: `Observed against predicted shares, for groups of at least ${LEAST_ANSWERS} answers. Where the model fits, points lie near the diagonal.`,
        panels,
        columns: 2,
        height: 340,
      }),
    ],
  };
}
