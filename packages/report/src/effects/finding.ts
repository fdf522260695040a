// What a study found, in a sentence. It is always said of the risk premium, so that it is not the pick of many.
import type { Checks, EffectEstimates, EffectRow, IntervalEstimate, Quantity } from "@certeq/model/internal";
import { capitalised, formatLevel, inWords } from "../format.ts";
import { NOT_DETERMINED } from "../marked.ts";
import { type Content, lead, notice, sentences } from "../page/index.ts";
import { roundingFor } from "../print/numbers.ts";
import { phraseOf } from "../symbols.ts";
import { type Finding, findingNotices } from "../verdict.ts";
import { comparisonOf } from "./groups.ts";

/** Estimates, and what their intervals are called. */
export interface Reported extends EffectEstimates {
  readonly intervals: "credible" | "confidence";
}

export const intervalName = ({ level, intervals }: Pick<Reported, "level" | "intervals">): string =>
  `${formatLevel(level)} ${intervals} interval`;

export const quantityOf = ({ quantities }: EffectEstimates, name: string): Quantity =>
  quantities.find((own) => own.name === name) ?? { name, meaning: "", derived: false };

const hasInterval = ({ low, high }: IntervalEstimate): boolean => Number.isFinite(low) && Number.isFinite(high);
const excludesZero = ({ low, high }: IntervalEstimate): boolean => low > 0 || high < 0;

function intervalInWords(reported: Reported, own: IntervalEstimate): string {
  const round = roundingFor(own.se);
  return hasInterval(own) ? ` (${intervalName(reported)} ${round(own.low)} to ${round(own.high)})` : "";
}

/** The interval is turned to match, since it follows the word "lower". */
const sizeOf = (own: IntervalEstimate): IntervalEstimate =>
  own.estimate < 0 ? { ...own, estimate: -own.estimate, low: -own.high, high: -own.low } : own;

function describeEffect(reported: Reported, effect: EffectRow): string {
  const subject = `the ${phraseOf(quantityOf(reported, effect.quantity))}`;
  if (effect.determined === false) return `the effect of ${effect.term} on ${subject} is ${NOT_DETERMINED}.`;
  const size = sizeOf(effect);
  const difference = `${effect.estimate < 0 ? "lower" : "higher"} ${comparisonOf(reported, effect.term)}, by ${roundingFor(size.se)(size.estimate)}${intervalInWords(reported, size)}`;
  return excludesZero(effect) || !hasInterval(effect)
    ? `${subject} is ${difference}.`
    : `there is no clear effect of ${effect.term} on ${subject}: it is ${difference}.`;
}

/** A term's effect on the risk premium or, where it can have none, on its first parameter. Then any clear change in a parameter. */
export function describeTerm(reported: Reported, term: string): string | undefined {
  const effects = reported.effects.filter((own) => own.term === term && Number.isFinite(own.estimate));
  const main = effects.find(({ quantity }) => quantity === "risk_premium") ?? effects.at(0);
  if (!main) return undefined;
  const changes = effects
    .filter((own) => own !== main && own.determined !== false && excludesZero(own))
    .filter(({ quantity }) => !quantityOf(reported, quantity).derived)
    .map(
      ({ quantity, estimate }) => `${phraseOf(quantityOf(reported, quantity))} is ${estimate < 0 ? "lower" : "higher"}`,
    );
  const others = changes.length > 0 ? ` Among the parameters, ${inWords(changes)}.` : "";
  return describeEffect(reported, main) + others;
}

/** The attitude to risk, on average. `who` is such as "the average subject". */
export function describeAttitude(reported: Reported, who: string): string | undefined {
  const [ce, premium] = ["ce", "risk_premium"].map((name) => reported.groups.find(({ quantity }) => quantity === name));
  if (!ce || !premium || !Number.isFinite(premium.estimate)) return undefined;
  const round = roundingFor(ce.se);
  const direction = premium.estimate > 0 ? "risk averse" : "risk seeking";
  // Single precision leaves a trace of a premium where the model holds it at 0.
  const isNil = Math.abs(premium.estimate) <= 1e-5 * Math.abs(ce.estimate);
  const value = `the ${quantityOf(reported, "ce").meaning} is ${round(ce.estimate)}`;
  if (isNil) return `${who} is risk neutral: ${value}, its expected value.`;
  const attitude = excludesZero(premium) || !hasInterval(premium) ? direction : `not clearly ${direction}`;
  const gap = `${round(Math.abs(premium.estimate))} ${premium.estimate > 0 ? "below" : "above"} its expected value`;
  return `${who} is ${attitude}: ${value}${intervalInWords(reported, ce)}, which is ${gap}.`;
}

export const termsOf = ({ effects }: EffectEstimates): string[] => [...new Set(effects.map(({ term }) => term))];

/** The first term's effect, or else the attitude to risk. It starts in lower case. */
export function mainFinding(reported: Reported, who: string): string | undefined {
  const [first] = termsOf(reported);
  return first === undefined ? describeAttitude(reported, who) : describeTerm(reported, first);
}

/** The finding leads, unless the verdict says not to rely on it. */
export function findingAndVerdict(
  checks: Checks,
  findings: readonly Finding[],
  main?: string,
  ...more: Content[]
): Content {
  if (checks.verdict !== "sound") {
    return [findingNotices(findings), main && lead(sentences([`Taken at face value, ${main}`, ...more]))];
  }
  const passed = findings.filter(({ tone }) => tone === "good");
  return [
    main && lead(sentences([capitalised(main), ...more])),
    passed.length > 0 && notice("good", passed.map(({ headline }) => headline).join(" ")),
    findingNotices(findings.filter(({ tone }) => tone !== "good")),
  ];
}

/** The evidence for what the top of a sound report only names. */
export const passedChecks = (checks: Checks, findings: readonly Finding[]): Content =>
  checks.verdict === "sound" && findingNotices(findings.filter(({ tone }) => tone === "good"));
