import type { AgainstMl, SubjectWelfare, Summary, WelfareResult } from "@certeq/welfare/internal";
import { describeModel, withoutAdvice } from "../describe-model.ts";
import { countOf, formatPercent, type TableContent } from "../format.ts";
import { remarksBlock } from "../notices.ts";
import {
  agreementPanel,
  COLOUR,
  countAxis,
  figure,
  histogram,
  lead,
  notice,
  type Panel,
  page,
  paragraph,
  type Range,
  rangeOfBulk,
  rankedIntervals,
  type Section,
  table,
} from "../page/index.ts";
import { isUnreliable } from "../verdict.ts";
import { pathsSection, withdrawalSection } from "./adaptive.ts";
import {
  describeAgainstMl,
  describeDecisions,
  describeFinding,
  describeWelfare,
  efficiencyPairs,
  insideShares,
  METHOD_NAMES,
  overallTable,
  welfareRemarks,
} from "./findings.ts";

export interface WelfareExtras {
  readonly againstMl?: AgainstMl;
  /** Subjects whose path over the periods is drawn. */
  readonly show?: readonly string[];
  /** Sentences about the data, such as which rows were left out. */
  readonly remarks?: readonly string[];
  /** False if the fit did not converge. */
  readonly converged?: boolean;
  readonly seed?: number;
}

const surplusesOf = ({ subjects }: WelfareResult): number[] =>
  subjects.flatMap(({ decisions }) => decisions.map(({ surplus }) => surplus.mean));

function distributionPanels(result: WelfareResult, range: Range, title?: string, colour?: string): Panel[] {
  const efficiencies = result.subjects.flatMap(({ efficiency }) => efficiency?.mean ?? []);
  return [
    {
      title,
      x: { label: "Surplus of a decision (money)" },
      y: countAxis("Decisions"),
      marks: [histogram(surplusesOf(result), range, colour)],
    },
    {
      title,
      x: { label: "Efficiency", domain: [0, 1] },
      y: countAxis("Subjects"),
      marks: [histogram(efficiencies, [0, 1], colour)],
    },
  ];
}

function overallSection(result: WelfareResult): Section {
  return {
    heading: "Overall",
    content: [
      table({ name: "overall", caption: "Totals and means over subjects.", ...overallTable(result) }),
      paragraph(describeWelfare(result).join(" ")),
      figure({
        name: "surplus-and-efficiency",
        caption:
          "Expected surplus of each decision, and each subject's efficiency: the share of what was at stake that they gained.",
        panels: distributionPanels(result, rangeOfBulk(surplusesOf(result))),
      }),
    ],
  };
}

function subjectsSection({ subjects, draws, level, withdrawal }: WelfareResult): Section {
  const ranked = (label: string, of: (subject: SubjectWelfare) => Summary | undefined, reference: number): Panel => {
    const intervals = subjects.flatMap((subject) =>
      [of(subject) ?? []].flat().map((own) => ({ ...own, sid: subject.sid, middle: own.mean })),
    );
    return rankedIntervals(label, intervals, { reference });
  };
  type Columns = TableContent<SubjectWelfare>["columns"];
  const withEnds = (name: "surplus" | "efficiency"): Columns =>
    (["mean", "low", "high"] as const)
      .slice(0, draws > 1 ? 3 : 1)
      .map((part) => [part === "mean" ? name : `${name} ${part}`, (own) => own[name]?.[part]]);
  const gains: Columns = [
    ["withdrawn", ({ withdrawn }) => withdrawn],
    ["gain if zeroed", ({ gainIfZeroed }) => gainIfZeroed?.mean],
    ["gain if uninsured", ({ gainIfUninsured }) => gainIfUninsured?.mean],
  ];
  return {
    heading: "Subjects",
    content: [
      figure({
        name: "subjects",
        caption: `Each subject's efficiency and total surplus${draws > 1 ? `, with ${formatPercent(level)} intervals` : ""}. Choosing at random gives the dashed lines on average.`,
        panels: [
          ranked("Efficiency", ({ efficiency }) => efficiency, 0.5),
          ranked("Total surplus (money)", ({ surplus }) => surplus, 0),
        ],
      }),
      table({
        name: "subjects",
        caption: 'Every subject. The basis "population" marks those who made no lottery choices.',
        rows: subjects,
        columns: [
          ["sid", ({ sid }) => sid],
          ["basis", ({ basis }) => basis],
          ...withEnds("surplus"),
          ...withEnds("efficiency"),
          ...(withdrawal ? gains : []),
        ],
      }),
    ],
  };
}

function againstMlSection(result: WelfareResult, against: AgainstMl): Section {
  // With a posterior mode or mean as the main result, plug-in values are set against plug-in values.
  const bayes = result.method === "mode" || result.method === "mean" ? result : against.posterior;
  const label = bayes === result ? `Posterior ${result.method}` : "Posterior";
  const range = rangeOfBulk([...surplusesOf(bayes), ...surplusesOf(against.plugIn)]);
  return {
    heading: "Against maximum likelihood",
    content: [
      paragraph(describeAgainstMl(against).join(" ")),
      figure({
        name: "ml-and-bayes-distributions",
        caption: "Surplus and efficiency under each method, for all the subjects that it can judge.",
        panels: [
          ...distributionPanels(bayes, range, label),
          ...distributionPanels(against.plugIn, range, "Maximum likelihood", COLOUR.vermilion),
        ],
        height: 230,
      }),
      figure({
        name: "ml-against-bayes",
        caption: "How far the methods agree, for the subjects whom both can judge.",
        panels: [
          {
            title: "Posterior surplus inside the ML interval",
            x: { label: "Share inside", domain: [0, 1] },
            y: countAxis("Decisions"),
            marks: [histogram(insideShares(against), [0, 1])],
          },
          agreementPanel({
            title: "Efficiency",
            x: label,
            y: "Maximum likelihood",
            points: efficiencyPairs({ ...against, posterior: bayes }),
          }),
        ],
      }),
    ],
  };
}

export function welfareReport(result: WelfareResult, extras: WelfareExtras = {}): string {
  const { againstMl, show = [], converged = true, seed } = extras;
  const { method, draws, level, discount, withdrawals } = result;
  const remarks = [...(extras.remarks ?? []), ...welfareRemarks(result)];
  return page({
    title: "Welfare",
    subtitle: describeDecisions(result),
    opening: [
      !converged &&
        !remarks.some(isUnreliable) &&
        notice("warning", "The fit did not converge: do not rely on these results."),
      remarksBlock(remarks.filter(isUnreliable)),
      lead(describeFinding(result)),
      remarksBlock(remarks.filter((remark) => !isUnreliable(remark))),
    ],
    sections: [
      overallSection(result),
      subjectsSection(result),
      withdrawals.length > 0 && pathsSection(result, show),
      withdrawalSection(result),
      againstMl && againstMlSection(result, againstMl),
    ],
    methods: [
      describeModel(result.model),
      "The surplus of a decision is the certainty equivalent of the chosen lottery less that of the rejected one.",
      "Efficiency is the sum of positive surpluses over the sum of absolute surpluses (Gao, Harrison and Tchernis).",
      `Decisions were judged by ${METHOD_NAMES[method]}.`,
      draws > 1 &&
        `Each quantity was computed in each of ${countOf(draws, "draw")}, and is given as a mean with a central ${formatPercent(level)} interval.`,
      discount < 1 && `Sums of surplus are discounted by a factor of ${discount} a period; efficiency is not.`,
      withdrawals.length > 0 && "Who is withdrawn is decided once, from the expected cumulative surplus.",
      ...withoutAdvice(remarks),
    ],
    seed,
  });
}
