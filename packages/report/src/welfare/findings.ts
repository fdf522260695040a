// Welfare in words and as tables, for the report and the command's summary.
import { mean, pearson } from "@certeq/numeric/internal";
import {
  type AgainstMl,
  type AggregateGain,
  listIds,
  type Method,
  type Summary,
  type WelfareResult,
} from "@certeq/welfare/internal";
import { countOf, formatLevel, formatNumber, formatPercent, type TableContent } from "../format.ts";
import { printNumber } from "../print/numbers.ts";

export const METHOD_NAMES: Record<Method, string> = {
  posterior: "every draw of the posterior",
  mode: "each subject's posterior mode",
  mean: "each subject's posterior mean",
  ml: "each subject's maximum-likelihood estimate",
  "ml-normal": "normal draws about each subject's maximum-likelihood estimate",
  parameters: "the given parameters",
};

export function describeDecisions({ kind, subjects, method }: WelfareResult): string {
  const count = subjects.reduce((total, { decisions }) => total + decisions.length, 0);
  const what = countOf(count, kind === "insurance" ? "insurance decision" : "lottery choice");
  return `${what} by ${countOf(subjects.length, "subject")}, judged by ${METHOD_NAMES[method]}`;
}

function occasionRemarks({ occasions }: WelfareResult): string[] {
  if (!occasions) return [];
  const { byOccasion, byLasting } = occasions;
  const columns = occasions.columns.join(" and ");
  return [
    byOccasion > 0 &&
      `Judged by the preferences of their own occasion, as named by ${columns}: ${countOf(byOccasion, "decision")}.`,
    byLasting > 0 &&
      `Judged by the subject's lasting preferences, since no occasion of theirs is named by ${columns}: ${countOf(byLasting, "decision")}.`,
  ].filter((line) => typeof line === "string");
}

/** Everyone who is judged differently from the rest, or not at all. */
export function welfareRemarks(result: WelfareResult): string[] {
  const { subjects, unjudged, idle } = result;
  const those = (keep: (subject: (typeof subjects)[number]) => boolean): string[] =>
    subjects.filter(keep).map(({ sid }) => sid);
  const groups: [string, readonly string[]][] = [
    ["No lottery choices, so judged by draws from the population", those(({ basis }) => basis === "population")],
    ["No converged ML estimate, so not judged and in no total", unjudged],
    ["No efficiency, since every surplus is 0", those(({ efficiency }) => !efficiency)],
    ["No decisions to judge", idle],
  ];
  const exceptions = groups.flatMap(([why, ids]) =>
    ids.length > 0 ? [`${why}: ${countOf(ids.length, "subject")} (${listIds(ids)}).`] : [],
  );
  return [...occasionRemarks(result), ...exceptions];
}

export function overallTable(result: WelfareResult): TableContent<readonly [string, Partial<Summary>]> {
  const { withdrawal, discount, draws, level } = result;
  const gain = (name: string, own?: AggregateGain): [string, Partial<Summary> | undefined][] => [
    [`gain if ${name}`, own],
    [`gain if ${name} / total surplus`, own?.share],
  ];
  const rows: [string, Partial<Summary> | undefined][] = [
    [discount < 1 ? "total surplus, discounted" : "total surplus", result.surplus],
    ["mean efficiency", result.efficiency],
    ...gain("zeroed", withdrawal?.ifZeroed),
    ...gain("uninsured", withdrawal?.ifUninsured),
  ];
  const columns: TableContent<readonly [string, Partial<Summary>]>["columns"] = [
    ["quantity", ([name]) => name],
    [draws > 1 ? "mean" : "value", ([, own]) => own.mean],
    [`${formatPercent(level)} from`, ([, own]) => own.low],
    ["to", ([, own]) => own.high],
  ];
  return {
    rows: rows.flatMap(([name, own]) => (own ? [[name, own] as const] : [])),
    columns: columns.slice(0, draws > 1 ? 4 : 2),
  };
}

/** The finding that leads the report. */
export function describeFinding({ surplus, efficiency, draws, level, discount }: WelfareResult): string {
  const withInterval = ({ mean, low, high }: Summary, print: (value: number) => string): string =>
    `${print(mean)}${draws > 1 ? ` (${formatLevel(level)} interval ${print(low)} to ${print(high)})` : ""}`;
  const total = `${discount < 1 ? "discounted " : ""}total surplus is ${withInterval(surplus, printNumber)}`;
  return efficiency
    ? `On average, subjects gained ${withInterval(efficiency, formatPercent)} of what was at stake in their decisions, and their ${total}.`
    : `The decisions' ${total}.`;
}

export function describeWelfare({ subjects, withdrawal }: WelfareResult): string[] {
  const losers = subjects.filter(({ surplus }) => surplus.mean < 0).length;
  return [
    `Expected surplus is negative for ${losers} of ${countOf(subjects.length, "subject")}.`,
    withdrawal &&
      `Withdrawal after period ${withdrawal.after} stops offers to ${countOf(withdrawal.withdrawn, "subject")}.`,
    withdrawal && !withdrawal.ifZeroed.share && "The total surplus is not positive, so the gain is no share of it.",
  ].filter((line) => typeof line === "string");
}

/** Efficiency by the posterior and at the ML estimate, for each subject who has both. */
export function efficiencyPairs({ plugIn, posterior }: AgainstMl): [bayes: number, ml: number][] {
  const ml = new Map(plugIn.subjects.map(({ sid, efficiency }) => [sid, efficiency?.mean]));
  return posterior.subjects.flatMap(({ sid, efficiency }): [number, number][] => {
    const other = ml.get(sid);
    return efficiency && other !== undefined ? [[efficiency.mean, other]] : [];
  });
}

export const insideShares = ({ posterior }: AgainstMl): number[] =>
  posterior.subjects.flatMap(({ decisions }) => decisions.flatMap(({ inside }) => inside ?? []));

export function describeAgainstMl(against: AgainstMl): string[] {
  const pairs = efficiencyPairs(against);
  const correlation = pearson(
    pairs.map(([bayes]) => bayes),
    pairs.map(([, ml]) => ml),
  );
  return [
    `Maximum likelihood judges ${against.plugIn.subjects.length} of the ${countOf(against.posterior.subjects.length, "subject")}.`,
    ...(pairs.length > 2 && !Number.isNaN(correlation)
      ? [`Its efficiencies correlate ${formatNumber(correlation)} with the posterior's.`]
      : []),
    `On average ${formatPercent(mean(insideShares(against)))} of a decision's posterior surplus lies inside its ${formatPercent(against.normal.level)} ML interval.`,
  ];
}
