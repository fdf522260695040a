// The effects of covariates, for a fit and for maximum likelihood alike.

import type { IntervalEstimate, Model, Question } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import { type CurveSeries, curvePanels, RISK_NEUTRAL } from "../curves.ts";
import { capitalised, inWords } from "../format.ts";
import { NOT_DETERMINED } from "../marked.ts";
import {
  type Content,
  figure,
  forestHeight,
  forestPanels,
  type Html,
  paragraph,
  type Section,
  sentences,
  seriesColour,
  seriesDashes,
  table,
} from "../page/index.ts";
import { roundingFor } from "../print/numbers.ts";
import { phraseOf } from "../symbols.ts";
import { describeAttitude, describeTerm, intervalName, type Reported, termsOf } from "./finding.ts";
import { groupingsOf } from "./groups.ts";
import { derivedTable, describeUndefined, effectTable, groupTable } from "./tables.ts";

/** More curves than this cannot be told apart, and more figures or sentences would bury the rest. */
const [MOST_GROUPS, MOST_GROUPINGS, MOST_DESCRIBED] = [6, 4, 6];
/** A forest plot of more rows would not fit on a page. */
const MOST_FOREST_ROWS = 36;

/** As in "0.12 [0.03, 0.21]". */
export function withInterval({ estimate, se, low, high }: IntervalEstimate): string {
  const round = roundingFor(se);
  return Number.isFinite(low) ? `${round(estimate)} [${round(low)}, ${round(high)}]` : round(estimate);
}

/** A sentence to define each derived quantity. */
export const describeDerived = ({ quantities }: Pick<Reported, "quantities">): string =>
  quantities
    .filter(({ derived }) => derived)
    .map((own) =>
      own.meaning.startsWith(phraseOf(own))
        ? `The ${phraseOf(own)} is that${own.meaning.slice(phraseOf(own).length)}.`
        : `The ${phraseOf(own)} is ${own.meaning.startsWith("that") ? "" : "the "}${own.meaning}.`,
    )
    .join(" ");

function forestFigures(reported: Reported): Html[] {
  const { effects, quantities } = reported;
  // The certainty equivalent moves by exactly the opposite of the risk premium.
  const shown = [
    ...quantities.filter(({ derived, name }) => derived && name !== "ce"),
    ...quantities.filter(({ derived }) => !derived),
  ];
  const panels = shown
    .map((quantity) => ({
      title: `Change in ${phraseOf(quantity)}`,
      rows: effects
        .filter((own) => own.quantity === quantity.name && Number.isFinite(own.estimate))
        .map((own) => ({
          ...own,
          label: own.term,
          middle: own.estimate,
          text: withInterval(own) + (own.determined === false ? " †" : ""),
          doubtful: own.determined === false,
        })),
    }))
    .filter(({ rows }) => rows.length > 0);
  const terms = termsOf(reported).length;
  const perFigure = Math.max(1, Math.floor(MOST_FOREST_ROWS / terms));
  return tabulate(Math.ceil(panels.length / perFigure), (at) => {
    const own = panels.slice(at * perFigure, (at + 1) * perFigure);
    const mark = own.some(({ rows }) => rows.some(({ doubtful }) => doubtful)) ? ` † is ${NOT_DETERMINED}.` : "";
    return figure({
      name: at > 0 ? `effects-${at + 1}` : "effects",
      caption: `Average effects, with ${intervalName(reported)}s. ${describeDerived(reported)}${mark}`,
      panels: forestPanels(own),
      columns: 1,
      height: forestHeight(terms),
    });
  });
}

/** How to draw a group's curves. */
export interface GroupCurves {
  readonly model: Model;
  readonly questions: readonly Question[];
  /** What the curves are, to end the caption. */
  readonly caption: string;
  columnsOf(group: string): CurveSeries["columns"];
}

function groupFigures(reported: Reported, { model, questions, caption, columnsOf }: GroupCurves): Html[] {
  const groupings = groupingsOf(reported).filter(({ labels }) => labels.length <= MOST_GROUPS);
  return groupings.slice(0, MOST_GROUPINGS).map(({ covariates, labels }, at) => {
    const styles = labels.map((label, g) => ({ label, colour: seriesColour(g), dashes: seriesDashes(g) }));
    return figure({
      name: at > 0 ? `curves-by-group-${at + 1}` : "curves-by-group",
      caption: `Curves by ${inWords(covariates)}: ${caption}`,
      panels: curvePanels(
        model,
        questions,
        styles.map((style) => ({ ...style, columns: columnsOf(style.label), level: reported.level })),
      ),
      legend: [...styles, RISK_NEUTRAL],
    });
  });
}

export const EFFECT_MEANING =
  "An effect is the average change over subjects for one more unit of a number, or for a category against the base category, with the other covariates as they are.";

export function effectsSection(reported: Reported, curves: GroupCurves, ...more: Content[]): Section | undefined {
  const terms = termsOf(reported);
  if (terms.length === 0) return undefined;
  const groups = groupTable(reported);
  const [estimate, test] =
    reported.intervals === "credible"
      ? ["posterior mean", "posterior probability of a rise"]
      : ["estimate", "two-sided p-value"];
  const others = terms.slice(1, MOST_DESCRIBED).flatMap((term) => describeTerm(reported, term) ?? []);
  return {
    heading: "Effects",
    content: [
      forestFigures(reported),
      others.length > 0 && paragraph(sentences(others.map(capitalised))),
      groupFigures(reported, curves),
      table({
        name: "effects",
        caption: `Average effects: ${estimate}, ${intervalName(reported)} and ${test}. ${EFFECT_MEANING}`,
        ...effectTable(reported),
      }),
      groups.rows.length > 0 &&
        table({
          name: "groups",
          caption: `Each group's averages (${estimate}), as they would be if all subjects were in that group.`,
          ...groups,
        }),
      more,
    ],
  };
}

/** The attitude to risk, unless it led the report, and what the preferences imply in money. */
export function derivedBlock(reported: Reported, who: string): Content {
  const attitude = reported.effects.length > 0 && describeAttitude(reported, who);
  const lacking = describeUndefined(reported);
  return [
    attitude && paragraph(capitalised(attitude)),
    table({
      name: "derived",
      caption: `What the preferences imply in money, with ${intervalName(reported)}s.`,
      ...derivedTable(reported),
    }),
    lacking.length > 0 && paragraph(lacking),
  ];
}
