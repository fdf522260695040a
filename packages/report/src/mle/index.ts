import type { Estimate, MlBesideBayes, MleResult } from "@certeq/mle";
import { parametersOf } from "@certeq/model/internal";
import { withFlags } from "@certeq/task/internal";
import { curvePanels } from "../curves.ts";
import { describeModel, modelName } from "../describe-model.ts";
import { countOf, formatPercent, type TableContent } from "../format.ts";
import { markedLabel } from "../marked.ts";
import {
  COLOUR,
  collapsed,
  figure,
  type Html,
  notice,
  page,
  paragraph,
  rankedIntervals,
  type Section,
  table,
} from "../page/index.ts";
import { describeHeld, findingNotices, remarksBlock } from "../verdict.ts";
import { besideBayesSection } from "./beside-bayes.ts";
import { describePooled, describeSubjects, mleFindings, pooledTable } from "./findings.ts";
import { testMethods } from "./tests.ts";

export interface MleExtras {
  readonly beside?: MlBesideBayes;
  /** Subjects whose own curves are drawn. */
  readonly show?: readonly string[];
  /** Sentences about the data, such as which rows were left out. */
  readonly remarks?: readonly string[];
}

const MOST_CURVES = 150;

function curves(
  { model, choices }: MleResult,
  main: Estimate,
  faint: readonly Estimate[],
  caption: string,
  name: string,
): Html {
  const columnsOf = (estimates: readonly Estimate[]): number[][] =>
    parametersOf(model).map(({ name }) => estimates.map(({ parameters }) => parameters[name].value));
  const others = faint.length > 0 ? [{ columns: columnsOf(faint), colour: COLOUR.sky, show: "each" as const }] : [];
  return figure({
    name,
    caption: `${caption} Dashed lines are risk neutrality.`,
    panels: curvePanels(model, choices.questions, [
      ...others,
      { columns: columnsOf([main]), colour: COLOUR.vermilion },
    ]),
  });
}

function pooledSection(result: MleResult): Section {
  const converged = result.subjects.filter(({ status }) => status === "converged").slice(0, MOST_CURVES);
  const behind = converged.length > 0 ? `, over those of ${countOf(converged.length, "converged subject")}` : "";
  return {
    heading: "Pooled",
    content: [
      table({ name: "pooled", caption: "One set of parameters for all choices.", ...pooledTable(result) }),
      paragraph(withFlags(describePooled(result).join(" "))),
      curves(result, result.pooled, converged, `The pooled estimate's curves${behind}.`, "pooled-curves"),
    ],
  };
}

function subjectsTable({ model, subjects, checks }: MleResult): TableContent<Estimate> {
  return {
    rows: subjects,
    columns: [
      ["sid", ({ sid }) => sid],
      ["status", ({ status }) => status],
      ...parametersOf(model).flatMap(({ name }): TableContent<Estimate>["columns"] => [
        [markedLabel(checks, name), ({ parameters }) => parameters[name].value],
        [`se(${name})`, ({ parameters }) => parameters[name].se],
      ]),
      ["log-likelihood", ({ logLikelihood }) => logLikelihood],
      ["Wald p", ({ wald }) => wald?.p],
      ["LR p", ({ likelihoodRatio }) => likelihoodRatio?.p],
      ["LR p by", ({ likelihoodRatio }) => likelihoodRatio?.method],
    ],
  };
}

/** Intervals are cut off a little beyond the estimates, since one very wide interval would flatten all the rest. */
function intervalsFigure({ model, subjects, shared, level, checks }: MleResult): Html | false {
  const converged = subjects.filter(({ sampling }) => sampling);
  const panels = parametersOf(model)
    .filter(({ name }) => !shared.includes(name))
    .map(({ name, transform, neutral }) => {
      const log = transform === "log";
      const values = converged.map(({ parameters }) => parameters[name].value).sort((a, b) => a - b);
      const [least, most] = [values[0], values[values.length - 1]];
      const [floor, ceiling] = log
        ? [least / 4, most * 4]
        : [least - (most - least || Infinity) / 2, most + (most - least || Infinity) / 2];
      const intervals = converged.map(({ sid, parameters }) => {
        const { value, low = value, high = value } = parameters[name];
        return { sid, middle: value, low: Math.max(low, floor), high: Math.min(high, ceiling) };
      });
      return rankedIntervals(markedLabel(checks, name), intervals, { log, reference: neutral });
    });
  const caption = `Converged subjects' estimates, with ${formatPercent(level)} intervals. The widest are cut off.`;
  return converged.length > 0 && figure({ name: "subject-estimates", caption, panels });
}

function subjectsSection(result: MleResult, show: readonly string[]): Section {
  const failed = result.subjects.filter(({ note }) => note);
  const shown = result.subjects.filter(({ sid }) => show.includes(sid));
  return {
    heading: "Subjects",
    content: [
      paragraph(describeSubjects(result).join(" ")),
      intervalsFigure(result),
      shown.map((own, at) =>
        curves(result, own, [], `Subject ${own.sid} (${own.status}).`, `subject-curves-${at + 1}`),
      ),
      table({
        name: "estimates",
        caption: "Every subject. Without convergence, the values are only where the search stopped.",
        ...subjectsTable(result),
      }),
      failed.length > 0 &&
        collapsed(
          "Why some did not converge",
          table({
            name: "causes",
            caption: "Subjects with no standard errors.",
            rows: failed,
            columns: [
              ["sid", ({ sid }) => sid],
              ["status", ({ status }) => status],
              ["cause", ({ note }) => note],
            ],
          }),
        ),
    ],
  };
}

export function mleReport(result: MleResult, { beside, show = [], remarks = [] }: MleExtras = {}): string {
  const { model, choices, subjects, pooled, starts, level, seed } = result;
  const data = `${countOf(choices.question.length, "choice")} by ${countOf(choices.subjects.length, "subject")}`;
  const failed = subjects.filter(({ status }) => status !== "converged").length;
  return page({
    title: "Maximum likelihood",
    subtitle: `Estimates of ${modelName(model)} from ${data}`,
    opening: [
      findingNotices(mleFindings(result)),
      pooled.note && notice("warning", "The pooled estimate has no standard errors.", `The reason: ${pooled.note}.`),
      failed > 0 &&
        notice(
          "warning",
          `No usable estimate for ${countOf(failed, "subject")} of ${subjects.length}.`,
          "A hierarchical fit gives one for everyone.",
        ),
      remarksBlock(remarks),
    ],
    sections: [
      pooledSection(result),
      subjects.length > 0 && subjectsSection(result, beside ? [] : show),
      beside && besideBayesSection(result, beside, show),
    ],
    methods: [
      `The data are ${data}.`,
      ...remarks,
      describeModel(model),
      ...result.checks.held.map(describeHeld),
      result.shared.length > 0 && `All subjects share ${result.shared.join(", ")}, estimated by profile likelihood.`,
      `Each likelihood was maximised by damped Fisher scoring from ${countOf(starts, "starting point")}.`,
      `Standard errors come from the observed information, and ${formatPercent(level)} intervals are symmetric on the working scale.`,
      result.regression.clusters > 1 &&
        `Pooled errors are clustered by ${result.regression.cluster ?? "subject"}, with the factor G/(G−1).`,
      ...testMethods(result),
    ],
    seed,
  });
}
