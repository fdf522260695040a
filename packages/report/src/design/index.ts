import { alignedPair, type Design, isInterior, type NamedBattery, prizesOf, segmentOf } from "@certeq/design";
import type { Lottery } from "@certeq/model";
import { describeModel, modelName } from "../describe-model.ts";
import { countOf, formatNumber } from "../format.ts";
import { type Remarked, remarksBlock } from "../notices.ts";
import { COLOUR, collapsed, countAxis, figure, type Html, lines, notice, page, table } from "../page/index.ts";
import { batteryFigures } from "./batteries.ts";
import { criterionContent, describeCriterion, singularNotes } from "./criteria.ts";

const STOPPED = {
  time: "The time limit ended the search. This is the best battery so far; another run may give another.",
  interrupted: "The search was interrupted. This is the best battery so far; the same command with --force goes on.",
};

const ZERO_PRIZE =
  "A final prize of 0 does this under crra utility, where all r from 1 up choose alike. An endowment mends it.";

export function designWarnings({ stopped, goals, model, battery }: Design): string[] {
  const notes = singularNotes(goals);
  const canPayNothing = battery.some((pair) => prizesOf(pair)[0] + (pair.endowment ?? 0) === 0);
  if (notes.length > 0 && model.utility === "crra" && canPayNothing) notes.push(ZERO_PRIZE);
  return stopped ? [STOPPED[stopped], ...notes] : notes;
}

export const lotteryText = (lottery: Lottery): string =>
  lottery.map(([prize, p]) => `${prize} (${Number((100 * p).toPrecision(4))}%)`).join(", ");

function progressFigure({ starts }: Design): Html {
  const curves = (chosen: boolean): [number, number][][] =>
    starts
      .filter((start) => start.chosen === chosen)
      .slice(0, 200)
      .map(({ trace }) => trace.map((value, pass) => [pass, value]));
  return figure({
    name: "search",
    caption:
      "The criterion on the search's own draws, after each pass over the battery. The start that was kept did best on other draws.",
    panels: [
      {
        x: countAxis("Pass"),
        y: { label: "Criterion", grid: true },
        marginLeft: 72,
        marks: [
          lines(curves(false), { stroke: COLOUR.grey, strokeWidth: 1 }),
          lines(curves(true), { stroke: COLOUR.blue, strokeWidth: 2.5 }),
        ],
      },
    ],
    legend: [
      { label: "The start that was kept", colour: COLOUR.blue },
      ...(starts.length > 1 ? [{ label: "Other starts", colour: COLOUR.grey }] : []),
    ],
  });
}

function pairTable({ battery, rules }: Design): Html {
  return table({
    name: "pairs",
    caption: "The pairs, as prizes with their chances. Shuffle their order and their sides for each subject.",
    rows: battery.map((pair, at) => ({ at, pair, ...alignedPair(pair), ...segmentOf(pair) })),
    columns: [
      ["Pair", ({ at }) => at + 1],
      ["Left", ({ left }) => lotteryText(left)],
      ["Right", ({ right }) => lotteryText(right)],
      ["Slope", ({ degrees }) => Math.round(degrees)],
      ["Interior", ({ pair }) => isInterior(pair)],
      ["Kept", ({ at }) => at < rules.keep.length],
    ],
  });
}

function describeSpace({ rules: { grid, keep, interior, distance } }: Design): string {
  return [
    grid
      ? `New pairs use the prizes ${grid.prizeSets.map((prizes) => `(${prizes.join(", ")})`).join(" or ")}${grid.endowment ? `, with an endowment of ${grid.endowment}` : ""}, probabilities in steps of 1/${grid.steps}, slopes of ${grid.slopes.join(" to ")} degrees, and no dominated lottery.`
      : "New pairs come from a list of candidates.",
    distance > 0
      ? `Each differs from every other pair by at least ${distance} in some probability.`
      : "None repeats another pair.",
    interior > 0 && `At least ${interior} of them are interior.`,
    keep.length > 0 && `${countOf(keep.length, "pair was", "pairs were")} given in advance.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `source` follows "drawn from". `others` are drawn beside the design. */
export function designReport(design: Design & Remarked, source: string, others: readonly NamedBattery[] = []): string {
  const { battery, goals, model, search, starts, estimator } = design;
  const aim =
    goals.length === 1
      ? `the goal ${goals[0].goal}`
      : `the goals ${goals.map(({ goal, weight }) => `${goal} (weight ${weight})`).join(", ")}`;
  const warnings = designWarnings(design);
  const headline = `The criterion is ${formatNumber(design.criterion)} on fresh prior draws.`;
  return page({
    title: "Design",
    subtitle: `${countOf(battery.length, "pair")} for ${aim}, under ${modelName(model)}`,
    opening: [
      remarksBlock(design.remarks),
      notice(
        warnings.length > 0 ? "warning" : "good",
        headline,
        [...warnings, "It rests on large-sample theory: check the battery with certeq evaluate."].join(" "),
      ),
    ],
    sections: [
      {
        heading: "The battery",
        content: [
          batteryFigures([{ name: "design", pairs: battery }, ...others]),
          collapsed("All pairs", pairTable(design)),
        ],
      },
      { heading: "Under every goal", content: criterionContent(design.criteria) },
      { heading: "The search", content: progressFigure(design) },
    ],
    methods: [
      describeModel(model),
      `The battery was designed for ${aim} and for ${estimator === "ml" ? "maximum likelihood" : "Bayesian estimation"}, with subjects drawn from ${source}.`,
      describeCriterion(design.average, estimator),
      goals.length > 1 && "Each goal is scaled by what a short search for it alone achieved.",
      describeSpace(design),
      `An exchange algorithm ${search.method === "sweep" ? "swept over the positions" : "replaced the least useful pair first"}, from ${countOf(starts.length, "start")}, on ${countOf(search.draws, "quasi-random prior draw")}.`,
      `The best start was chosen on ${countOf(search.freshDraws, "other draw")}, and evaluated on as many more.`,
    ],
    seed: design.seed,
  });
}
