// The verdict in words, for the reports and summaries of `fit` and `mle`, and of whatever reads a fit.
import { type Checks, type HeldPart, isUnsupported, type Model, modelOf } from "@certeq/model/internal";
import { countOf, listed } from "@certeq/task/internal";
import { formatPercent } from "./format.ts";
import { NOT_DETERMINED } from "./marked.ts";

/** One answer of the verdict: what was found, then the evidence and any remedy. */
export interface Finding {
  /** A note tells of what is common in sound studies. */
  readonly tone: "good" | "note" | "warning";
  readonly headline: string;
  readonly details: readonly string[];
}

/** On answers tossed by a coin, "the same side" comes within this of the coin, and may pass it by luck. */
const VISIBLE_GAIN = 0.01;

/** A judgement: up to this share, luck is as likely a cause as inattention. */
const MANY_UNPREDICTED = 0.25;
const UNRELIABLE = "do not rely on these results.";

const PART_NAMES: Record<HeldPart["part"], readonly [name: string, neutral: string]> = {
  weighting: ["Probability weighting", "linear"],
  utility: ["Utility", "linear"],
  "loss aversion": ["Loss aversion", "1"],
};

const warning = (headline: string, ...details: string[]): Finding => ({ tone: "warning", headline, details });
const note = (headline: string, ...details: string[]): Finding => ({ tone: "note", headline, details });
const joined = (names: readonly string[], word = "and"): string =>
  names.length > 1 ? `${names.slice(0, -1).join(", ")} ${word} ${names.at(-1)}` : names[0];

const heldAt = ({ part }: HeldPart): string => `${PART_NAMES[part][0]} is held at ${PART_NAMES[part][1]}`;

/** Which part is held and why, in a sentence that names no option. */
export function describeHeld(held: HeldPart): string {
  const { parameters, confoundedWith, uncertainty } = held;
  const asked = uncertainty < 1 ? "the questions, with this many subjects," : "the questions";
  const reason =
    confoundedWith.length > 0
      ? `cannot tell ${joined(parameters)} apart from ${joined(confoundedWith, "or")}`
      : `say ${uncertainty < 1 ? "too little" : "nothing"} of ${joined(parameters)}`;
  return `${heldAt(held)}, because ${asked} ${reason}.`;
}

function heldFinding(held: HeldPart, { preset }: Model): Finding {
  const option =
    held.part === "weighting"
      ? `weighting: ${JSON.stringify(modelOf({ preset }).weighting)}`
      : `free: ${JSON.stringify(held.parameters)}`;
  return warning(describeHeld(held), `To estimate it all the same, add \`${option}\`.`);
}

function predictionFinding({ prediction: { model, coin, sameSide, isBetter, isInconclusive } }: Checks): Finding {
  const [own, ofCoin, ofSide] = [model, coin, sameSide].map((score) => formatPercent(Math.exp(score)));
  const evidence = `An answer left out of the fit typically gets a probability of ${own} from the model, ${ofCoin} from a coin, and ${ofSide} from "always the same side".`;
  if (isBetter)
    return { tone: "good", headline: "The model predicts the answers better than chance.", details: [evidence] };
  if (isInconclusive) {
    return warning(
      "There are too few answers or questions to show that the model predicts better than chance.",
      evidence,
    );
  }
  const rival = sameSide > coin + VISIBLE_GAIN;
  return warning(
    `The answers do not support the estimates: the model predicts them no better than ${rival ? '"always the same side"' : "a coin"}.`,
    evidence,
    "The likely causes are sides that were shuffled on screen and not put back, wrong codes for left and right, or a wrong join of answers to questions. Run certeq check to see how the table is read.",
  );
}

function unmovedFindings({ unmoved }: Checks, subjects: number): Finding[] {
  const spreads = unmoved.flatMap((variable) => /^sd\[(\w+)/.exec(variable)?.[1] ?? []);
  if (unmoved.length === 0 || subjects === 1) return [];
  const correlations = unmoved.filter((variable) => variable.startsWith("cor["));
  const others = unmoved.filter((variable) => !correlations.includes(variable));
  const names = [...others, ...(correlations.length > 0 ? [countOf(correlations.length, "correlation")] : [])];
  const consequence = `So subjects' estimates of ${joined([...new Set(spreads)])} are mostly the population's.`;
  if (others.length === 0) return [note(`The answers hardly moved the prior of ${names[0]} between parameters.`)];
  return [
    warning(
      `Not determined, since the answers hardly moved the prior: ${joined(names)}.`,
      ...(spreads.length > 0 ? [consequence] : []),
    ),
  ];
}

export interface Judged {
  readonly checks: Checks;
  readonly model: Model;
  readonly choices: { readonly subjects: readonly string[] };
}

/** The answers to the questions that `fit` and `mle` share. `table` is the file in which subjects are marked. */
export function sharedFindings({ checks, model, choices: { subjects } }: Judged, table: string): Finding[] {
  const { held, undetermined, unpredicted, prediction } = checks;
  return [
    predictionFinding(checks),
    (checks.earlier ?? "sound") !== "sound" &&
      warning(`The earlier study that serves as the prior is ${checks.earlier}: ${UNRELIABLE}`),
    ...held.map((part) => heldFinding(part, model)),
    undetermined.length > 0 &&
      warning(
        `Not determined by these questions: ${joined(undetermined)}.`,
        `Do not report ${undetermined.length > 1 ? "these estimates" : "this estimate"} as a finding.`,
      ),
    prediction.isBetter &&
      unpredicted.length > 0 &&
      (unpredicted.length > MANY_UNPREDICTED * subjects.length ? warning : note)(
        `The model predicts ${unpredicted.length} of the ${countOf(subjects.length, "subject")} no better than a coin or their own favourite side (${listed(unpredicted)}).`,
        `Luck alone does this to some noisy subjects. They are marked in ${table}, and nobody is dropped.`,
      ),
    ...unmovedFindings(checks, subjects.length),
  ].filter((finding) => finding !== false);
}

/** For a command's summary. */
export const findingLines = (findings: readonly Finding[]): string[] =>
  findings.flatMap(({ headline, details }) => [headline, ...details.map((line) => `  ${line}`)]);

/** What a reader of results that rest on a fit must know of it. `name` is such as "The fit in results". */
export function inheritedRemarks(name: string, checks: Checks): string[] {
  const { held, undetermined, prediction, unpredicted, converged } = checks;
  const neutral = held.map(({ part }) => `${PART_NAMES[part][0].toLowerCase()} at ${PART_NAMES[part][1]}`);
  return [
    prediction.isInconclusive &&
      `${name} has too few answers or questions to show that it predicts better than chance.`,
    isUnsupported(prediction) &&
      `${name} predicts its answers no better than a coin or "always the same side": ${UNRELIABLE}`,
    !converged && `${name} did not converge: ${UNRELIABLE}`,
    (checks.earlier ?? "sound") !== "sound" &&
      `${name} rests on an earlier study that is ${checks.earlier}: ${UNRELIABLE}`,
    held.length > 0 && `${name} holds ${joined(neutral)}, for want of questions that could tell more.`,
    undetermined.length > 0 && `${name} leaves ${joined(undetermined)} ${NOT_DETERMINED} by its questions.`,
    prediction.isBetter &&
      unpredicted.length > 0 &&
      `${name} predicts ${countOf(unpredicted.length, "subject")} no better than a coin or their own favourite side (${listed(unpredicted)}).`,
  ].filter((remark) => remark !== false);
}

export const isUnreliable = (remark: string): boolean => remark.endsWith(UNRELIABLE);
