// What a study found, in a sentence. It is always said of the risk premium, so that it is not the pick of many.
import type { Checks, EffectEstimates, EffectRow, IntervalEstimate, Quantity } from "@certeq/model/internal";
import { capitalised, formatLevel, inWords } from "../format.ts";
import { NOT_DETERMINED } from "../marked.ts";
import { findingNotices, remarksBlock } from "../notices.ts";
import type { Content } from "../page/html.ts";
import { lead, notice, sentences } from "../page/index.ts";
import { roundingFor } from "../print/numbers.ts";
import { phraseOf } from "../symbols.ts";
import { type Finding, isUnreliable } from "../verdict.ts";
import { comparisonOf } from "./groups.ts";

/** Estimates, and what their intervals are called. */
export interface Reported extends EffectEstimates {
  readonly intervals: "credible" | "confidence";
}

export const intervalName = ({ level, intervals }: Pick<Reported, "level" | "intervals">): string =>
  `${formatLevel(level)} ${intervals} interval`;

export const quantityOf = ({ quantities }: EffectEstimates, name: string): Quantity =>
  quantities.find((own) => own.name === name) ?? { name, meaning: "", derived: false };

/** As in " of an even chance of 10 or 50". */
const lotteryOf = (estimates: EffectEstimates): string =>
  quantityOf(estimates, "ce").meaning.replace("certainty equivalent", "");

const hasInterval = ({ low, high }: IntervalEstimate): boolean => Number.isFinite(low) && Number.isFinite(high);
const excludesZero = ({ low, high }: IntervalEstimate): boolean => low > 0 || high < 0;

function intervalInWords(reported: Reported, own: IntervalEstimate): string {
  const round = roundingFor(own.se);
  return hasInterval(own) ? ` (${intervalName(reported)} ${round(own.low)} to ${round(own.high)})` : "";
}

/** The interval is turned to match, since it follows the word "lower". */
const sizeOf = (own: IntervalEstimate): IntervalEstimate =>
  own.estimate < 0 ? { ...own, estimate: -own.estimate, low: -own.high, high: -own.low } : own;

const directionOf = ({ estimate }: IntervalEstimate): string => (estimate < 0 ? "lower" : "higher");

function describeEffect(reported: Reported, effect: EffectRow, namesLottery: boolean): string {
  const lottery = namesLottery && effect.quantity === "risk_premium" ? lotteryOf(reported) : "";
  const subject = `the ${phraseOf(quantityOf(reported, effect.quantity))}${lottery}`;
  if (effect.determined === false) return `the effect of ${effect.term} on ${subject} is ${NOT_DETERMINED}.`;
  const size = sizeOf(effect);
  const difference = `${directionOf(effect)} ${comparisonOf(reported, effect.term)}, by ${roundingFor(size.se)(size.estimate)}${intervalInWords(reported, size)}`;
  return excludesZero(effect) || !hasInterval(effect)
    ? `${subject} is ${difference}.`
    : `there is no clear effect of ${effect.term} on ${subject}: it is ${difference}.`;
}

/** A term's effect on the risk premium or, where it can have none, on its first parameter. Then any clear change in a parameter. */
export function describeTerm(reported: Reported, term: string, namesLottery = false): string | undefined {
  const effects = reported.effects.filter((own) => own.term === term && Number.isFinite(own.estimate));
  const main = effects.find(({ quantity }) => quantity === "risk_premium") ?? effects.at(0);
  if (!main) return undefined;
  const clear = effects
    .filter((own) => own !== main && own.determined !== false && excludesZero(own))
    .filter(({ quantity }) => !quantityOf(reported, quantity).derived);
  const changes = ["higher", "lower"].flatMap((direction) => {
    const names = clear
      .filter((own) => directionOf(own) === direction)
      .map((own) => phraseOf(quantityOf(reported, own.quantity)));
    return names.length > 0 ? `${inWords(names)} ${names.length > 1 ? "are" : "is"} ${direction}` : [];
  });
  const others = changes.length > 0 ? ` Among the parameters, ${changes.join(", while ")}.` : "";
  return describeEffect(reported, main, namesLottery) + others;
}

/** The attitude to risk, on average. `who` is such as "the average subject". */
export function describeAttitude(reported: Reported, who: string): string | undefined {
  const [ce, premium] = ["ce", "risk_premium"].map((name) => reported.groups.find(({ quantity }) => quantity === name));
  if (!ce || !premium || !Number.isFinite(premium.estimate)) return undefined;
  if (premium.determined === false) return `the attitude to risk is ${NOT_DETERMINED} by these answers.`;
  const round = roundingFor(ce.se);
  const direction = premium.estimate > 0 ? "risk averse" : "risk seeking";
  // Single precision leaves a trace of a premium where the model holds it at 0.
  const isNil = Math.abs(premium.estimate) <= 1e-5 * Math.abs(ce.estimate);
  const value = `the ${quantityOf(reported, "ce").meaning} is ${round(ce.estimate)}`;
  if (isNil) return `${who} is risk neutral: ${value}, its expected value.`;
  const attitude =
    excludesZero(premium) || !hasInterval(premium) ? direction : "not clearly different from risk neutral";
  const gap = `${round(Math.abs(premium.estimate))} ${premium.estimate > 0 ? "below" : "above"} its expected value`;
  return `${who} is ${attitude}: ${value}${intervalInWords(reported, ce)}, which is ${gap}.`;
}

export const termsOf = ({ effects }: EffectEstimates): string[] => [...new Set(effects.map(({ term }) => term))];

/** The first term's effect, or else the attitude to risk. It starts in lower case. */
export function mainFinding(reported: Reported, who: string): string | undefined {
  const [first] = termsOf(reported);
  return first === undefined ? describeAttitude(reported, who) : describeTerm(reported, first, true);
}

/** What a report of estimates opens with. */
export interface Opening {
  readonly checks: Checks;
  readonly findings: readonly Finding[];
  readonly remarks: readonly string[];
  /** The first sentence of the finding, which starts in lower case, and any that follow it. */
  readonly main?: string;
  readonly more?: Content;
}

/** The finding leads, unless the verdict, or that of a fit that was read, says not to rely on it. */
export function findingAndVerdict({ checks, findings, remarks, main, more }: Opening): Content {
  const [inherited, others] = [remarks.filter(isUnreliable), remarks.filter((remark) => !isUnreliable(remark))];
  const verdict = checks.verdict === "sound" ? [] : findings;
  const isDoubtful = verdict.length + inherited.length > 0;
  const rest = findings.filter((finding) => !verdict.includes(finding));
  const passed = rest.filter(({ tone }) => tone === "good");
  return [
    findingNotices(verdict),
    remarksBlock(inherited),
    main && lead(sentences([isDoubtful ? `Taken at face value, ${main}` : capitalised(main), more])),
    passed.length > 0 && notice("good", passed.map(({ headline }) => headline).join(" ")),
    findingNotices(rest.filter(({ tone }) => tone !== "good")),
    remarksBlock(others),
  ];
}

/** The evidence for what the top of a sound report only names. */
export const passedChecks = (checks: Checks, findings: readonly Finding[]): Content =>
  checks.verdict === "sound" && findingNotices(findings.filter(({ tone }) => tone === "good"));
