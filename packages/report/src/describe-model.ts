// Sentences for a report's methods. They define each symbol, and use the field's words in place of our settings.
import {
  type Checks,
  hasLosses,
  type Model,
  type Prior,
  parametersOf,
  partName,
  printedFormulas,
  type SdPrior,
} from "@certeq/model/internal";
import { withFlags } from "@certeq/task/internal";
import { formatNumber, inWords } from "./format.ts";
import { type Content, html, sentences } from "./page/html.ts";
import { withMinus } from "./print/numbers.ts";
import { symbolOf, withSymbols, workingSymbol } from "./symbols.ts";
import { describeHeld } from "./verdict.ts";

/** A few words, for a subtitle. */
export function modelName(model: Model): string {
  if (hasLosses(model)) return "cumulative prospect theory";
  return model.weighting === "none" ? "expected utility" : "rank-dependent utility";
}

const PART_WORDS = new Map([
  ["crra", "CRRA"],
  ["cara", "CARA"],
  ["none", "linear"],
  ["prelec1", "Prelec, 1 parameter"],
  ["prelec2", "Prelec"],
  ["prelec-rho", "Prelec, by fixed point"],
  ["inverse-s", "Tversky-Kahneman"],
  ["lattimore", "linear in log odds"],
]);

/** What the literature calls a utility or weighting function. */
export const partInWords = (part: Model["utility" | "weighting"]): string =>
  (typeof part === "string" && PART_WORDS.get(part)) || partName(part);

/** Raises each exponent, which is a single name or number, or else stands in parentheses. */
function withPowers(text: string): Content {
  const start = text.indexOf("^") + 1;
  if (start === 0) return text;
  const isBracketed = text[start] === "(";
  let [end, depth] = [start, 0];
  for (; end < text.length && (depth > 0 || /[\p{L}\w.(]/u.test(text[end])); end++) {
    depth += Number(text[end] === "(") - Number(text[end] === ")");
  }
  const exponent = isBracketed ? text.slice(start + 1, end - 1) : text.slice(start, end);
  return html`${text.slice(0, start - 1)}<sup>${withPowers(exponent)}</sup>${withPowers(text.slice(end))}`;
}

const formula = (text: string): Content => withPowers(withSymbols(text));

function describeWeighting(model: Model): Content {
  if (model.weighting === "none") return "A lottery's value is its expected utility.";
  const { weighting } = printedFormulas(model);
  const named = parametersOf({ ...model, fixed: {} })
    .filter(({ role, name, symbol }) => role === "weighting" && name === symbol)
    .map(({ name, meaning }) => `${symbolOf(name)} (${meaning})`);
  const ranking = hasLosses(model) ? "from the largest gain, and from the largest loss" : "from the best prize down";
  return html`A probability p has the weight w(p) = ${formula(weighting)} (${partInWords(model.weighting)})${named.length > 0 && `, with ${inWords(named)}`}. A lottery's value is the sum of its utilities, each times the increase in w of the probability cumulated ${ranking}.`;
}

function describeLosses({ separate }: Model): string {
  const own =
    separate.length > 0
      ? `their own ${separate.join(" and ")} parameters, marked by a raised minus sign`
      : "the same curvature and weighting as gains";
  return `Prizes are gains and losses from the endowment. Losses have ${own}, and a loss of size x has the utility −λ u(x), where λ is loss aversion.`;
}

const DIFFERENCE: Record<Model["scale"], string> = {
  contextual: "the difference in their values, over the range of utility among their prizes (contextual utility)",
  none: "the difference in their values",
  ce: "the difference in their certainty equivalents",
};

function describeChoice(model: Model): string {
  const isPrecision = parametersOf({ ...model, fixed: {} }).some(
    ({ role, name }) => role === "noise" && name === "lambda",
  );
  const [index, noise] = isPrecision ? ["λΔ", "λ is the precision of choice"] : ["Δ/μ", "μ is the noise in choice"];
  const law = model.link === "logit" ? "logistic" : "standard normal";
  return `One lottery is chosen over another with probability F(${index}), where F is the ${law} distribution function, Δ is ${DIFFERENCE[model.scale]}, and ${noise}.`;
}

/** With `checks`, it also says which parts were held, and why. */
export function describeModel(model: Model, checks?: Checks): Content {
  const { utility, reading } = printedFormulas(model);
  const fixed = Object.entries(model.fixed).map(([name, value]) => `${symbolOf(name)} = ${withMinus(String(value))}`);
  return sentences([
    `Subjects follow ${modelName(model)}.`,
    html`A prize x has the utility u(x) = ${formula(utility)}.`,
    withSymbols(reading),
    hasLosses(model) && describeLosses(model),
    describeWeighting(model),
    model.valuations !== "all" && describeChoice(model),
    model.tremble && "With probability ε, a choice is made at random.",
    fixed.length > 0 && `We fix ${inWords(fixed)}.`,
    ...(checks?.held ?? []).map((part) => withSymbols(describeHeld(part))),
  ]);
}

export function describeWorkingScale(model: Model): string {
  const parameters = parametersOf(model);
  const probit = parameters.some(({ transform }) => transform === "probit")
    ? ", where probit is the inverse of the standard normal distribution function"
    : "";
  return `The parameters are estimated on a working scale, as ${inWords(parameters.map(workingSymbol))}${probit}.`;
}

export type Law = SdPrior | Prior["mean"][string] | Prior["share"];

const LAW_WORDS = new Map([
  ["half-cauchy", "half-Cauchy"],
  ["dirichlet", "Dirichlet"],
]);

/** Such as "normal(0.5, 1)". */
export function lawName(law: Law): string {
  const [[name, values]] = Object.entries(law);
  const numbers = [values].flat().map((value) => withMinus(String(Number(formatNumber(value)))));
  return `${LAW_WORDS.get(name) ?? name}(${numbers.join(", ")})${name === "inverse-gamma" ? " on the variance" : ""}`;
}

/** The sentences of these remarks that belong in a paper. One that names a setting is advice to the user. */
export const withoutAdvice = (remarks: readonly string[]): string[] =>
  remarks.flatMap((remark) => remark.split(/(?<=\.) (?=[A-Z])/)).filter((sentence) => withFlags(sentence) === sentence);
