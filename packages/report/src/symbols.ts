// How parameters and other quantities are printed. Options and files keep their plain names.
import type { FormulaParameter } from "@certeq/model/internal";
import { capitalised, type Labelled } from "./format.ts";

/** By their names in LaTeX, which are also the names that parameters have. */
export const GREEK_LETTERS: Readonly<Record<string, string>> = Object.fromEntries(
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega"
    .split(" ")
    .map((name, at) => [name, "αβγδεζηθικλμνξπρστυφχψω"[at]]),
);

/** Loss aversion and precision are both λ in the literature, and no preset has both. */
const SYMBOLS = new Map(Object.entries({ ...GREEK_LETTERS, loss_aversion: "λ", tremble: "ε" }));

const IN_WORDS = new Map([
  ["ce", "certainty equivalent"],
  ["risk_premium", "risk premium"],
  ["offsetting_gain", "offsetting gain"],
]);

/** As in η, η⁻ for losses, or sd[η]. A quantity that has no symbol is named in words. */
export function symbolOf(name: string): string {
  if (name.endsWith("_loss")) return `${symbolOf(name.slice(0, -"_loss".length))}⁻`;
  return SYMBOLS.get(name) ?? IN_WORDS.get(name) ?? name.replace(/(?<=^(?:mean|sd)\[)\w+/, symbolOf);
}

/** For a formula or a sentence of our own. A user's text may hold the same words, so it must not pass through here. */
export const withSymbols = (text: string): string => text.replace(/[A-Za-z]\w*/g, symbolOf);

/** A table's cell or heading that names a quantity. */
export const symbolCell = (name: string): Labelled => ({
  value: name,
  label: IN_WORDS.has(name) ? capitalised(symbolOf(name)) : symbolOf(name),
});

export interface Described {
  readonly name: string;
  readonly meaning: string;
}

/** As in "pessimism η" or "risk premium", to stand in a sentence. */
export const phraseOf = ({ name, meaning }: Described): string => IN_WORDS.get(name) ?? `${meaning} ${symbolOf(name)}`;

/** The same, to head a row or an axis. */
export const titleOf = (quantity: Described): string => capitalised(phraseOf(quantity));

/** The parameter on its working scale, as in "ln η". */
export function workingSymbol({ name, transform, lower }: FormulaParameter): string {
  const symbol = symbolOf(name);
  const logged = lower ? `ln(${symbol} − ${lower})` : `ln ${symbol}`;
  return { identity: symbol, log: logged, probit: `probit(${symbol})` }[transform];
}

/** The heading of a column of subjects' ids. */
export const SUBJECT: Labelled = { value: "sid", label: "Subject" };

/** As in "Pessimism, ln η". */
export const workingTitle = (parameter: FormulaParameter & Described): string =>
  `${capitalised(parameter.meaning)}, ${workingSymbol(parameter)}`;
