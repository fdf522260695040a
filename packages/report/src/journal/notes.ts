// The notes under a table for a journal. They define every mark that it holds, and no other.
import type { Checks, EffectEstimates, Model } from "@certeq/model/internal";
import { intervalName } from "../effects/finding.ts";
import { describeDerived, EFFECT_MEANING } from "../effects/section.ts";
import { inWords } from "../format.ts";
import { NOT_DETERMINED } from "../marked.ts";
import { withMinus } from "../print/numbers.ts";
import { symbolOf, withSymbols } from "../symbols.ts";
import { describeHeld } from "../verdict.ts";
import type { Entry, JournalColumn } from "./column.ts";

export const STARS = [
  [0.01, "***"],
  [0.05, "**"],
  [0.1, "*"],
] as const;

export const starsOf = ({ p = 1, term, determined }: Entry): string =>
  (determined && term !== "constant" && STARS.find(([limit]) => p < limit)?.[1]) || "";

/** What holds for a fit and for maximum likelihood alike. */
export function sharedNotes(model: Model, checks: Checks, estimates: EffectEstimates): JournalColumn["notes"] {
  const held = checks.held.flatMap(({ parameters }) => parameters);
  const fixed = Object.entries(model.fixed)
    .filter(([name]) => !held.includes(name))
    .map(([name, value]) => `${symbolOf(name)} = ${withMinus(String(value))}`);
  const hasEffects = estimates.effects.length > 0;
  return [
    ...checks.held.map((part) => ({ text: withSymbols(describeHeld(part)) })),
    ...(fixed.length > 0 ? [{ text: `We fix ${inWords(fixed)}.` }] : []),
    { text: describeDerived(estimates), part: "derived" },
    ...(hasEffects
      ? [describeDerived(estimates), EFFECT_MEANING].map((text) => ({ text, part: "effects" as const }))
      : []),
    { text: "The log score estimates the mean log-probability of a choice that was left out." },
  ];
}

const UNSOUND = {
  "not converged": "‡ Not converged: do not rely on this column.",
  unsupported: "‡ The answers do not support these estimates: do not rely on this column.",
} as const;

/** A column as the table shows it. */
export interface Shown extends JournalColumn {
  readonly hasErrors: boolean;
  readonly hasStars: boolean;
}

function sentencesOf(column: Shown): string[] {
  const { entries, verdict, hasErrors, intervals } = column;
  const errors = intervals === "credible" ? "Posterior standard deviations" : "Standard errors";
  return [
    ...(verdict === "sound" ? [] : [UNSOUND[verdict]]),
    hasErrors ? `${errors} are in parentheses.` : `Brackets hold ${intervalName(column)}s.`,
    ...column.notes.flatMap(({ text, part }) => (!part || entries.some((own) => own.part === part) ? text : [])),
  ];
}

/** Each sentence is given once, after the columns that it holds for, unless that is all of them. */
export function notesOf(columns: readonly Shown[]): string[] {
  const sentences = columns.map(sentencesOf);
  const byColumns = new Map<string, string[]>();
  for (const sentence of new Set(sentences.flat())) {
    const numbers = sentences.flatMap((own, at) => (own.includes(sentence) ? `(${at + 1})` : []));
    const heading =
      numbers.length < columns.length ? `Column${numbers.length > 1 ? "s" : ""} ${inWords(numbers)}: ` : "";
    byColumns.set(heading, [...(byColumns.get(heading) ?? []), sentence]);
  }
  const isStarred = columns.some(({ hasStars, entries }) => hasStars && entries.some(({ p }) => p !== undefined));
  const isMarked = columns.some(({ entries }) => entries.some(({ determined }) => !determined));
  const marks = [
    isStarred &&
      `${STARS.map(([limit, stars]) => `${stars} p < ${limit.toFixed(2)}`).join(", ")}, in two-sided tests of maximum-likelihood estimates against 0.`,
    isMarked && `† is ${NOT_DETERMINED}: the questions cannot inform it, or the answers hardly moved its prior.`,
  ];
  const groups = [...byColumns].sort(([a], [b]) => Number(b === "") - Number(a === ""));
  return [...groups.map(([heading, own]) => heading + own.join(" ")), ...marks.filter((note) => note !== false)];
}
