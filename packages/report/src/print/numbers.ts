// Numbers as a journal sets them: with a true minus sign, and lined up on the decimal point.
import { formatNumber, type Labelled } from "../format.ts";

export const withMinus = (text: string): string => (text[0] === "-" ? `−${text.slice(1)}` : text);

export const printNumber = (value: number): string => withMinus(formatNumber(value));

const MOST_DECIMALS = 6;

/** Rounds an estimate and its interval alike, to the second digit of the standard error. Without one, to three digits. */
export function roundingFor(error: number | undefined): (value: number) => string {
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(Number(error))));
  if (!Number.isFinite(error) || !(decimals <= MOST_DECIMALS)) return printNumber;
  return (value) => {
    if (!(Math.abs(value) < 1e9)) return printNumber(value);
    const text = value.toFixed(decimals);
    return Number(text) === 0 ? text.replace("-", "") : withMinus(text);
  };
}

/** A p-value or a posterior probability. Neither is ever quite 0 or 1. */
export function probabilityCell(value: number | undefined): Labelled {
  if (value === undefined || Number.isNaN(value)) return { value, label: "" };
  return { value, label: value < 0.001 ? "<0.001" : value > 0.999 ? ">0.999" : value.toFixed(3) };
}

/** As in "(−" "12" ".30" ")". A percent sign counts as part of the fraction. */
export interface NumberParts {
  readonly before: string;
  readonly whole: string;
  readonly fraction: string;
  readonly after: string;
}

/** Undefined for anything but one number, such as an interval or a word. */
export function partsOf(text: string): NumberParts | undefined {
  const found = /^([(<>−]*)(\d[\d,]*)((?:\.\d+)?(?:e[-+]\d+)?%?)([)*†]*)$/.exec(text);
  return found ? { before: found[1], whole: found[2], fraction: found[3], after: found[4] } : undefined;
}

/** In widths of a digit. In most fonts a point or a comma has half of that. */
const widthOf = (digits: string): number => digits.length - (/[.,]/.test(digits) ? 0.5 : 0);

export interface AlignedNumber extends NumberParts {
  /** The room to leave on each side, in widths of a digit, so that the column's decimal points line up. */
  readonly left: number;
  readonly right: number;
}

export function alignedColumn(texts: readonly string[]): (AlignedNumber | undefined)[] {
  const numbers = texts.map(partsOf);
  const widest = (part: "whole" | "fraction"): number =>
    numbers.reduce((most, own) => Math.max(most, own ? widthOf(own[part]) : 0), 0);
  const [whole, fraction] = [widest("whole"), widest("fraction")];
  return numbers.map(
    (own) =>
      own && {
        before: own.before,
        whole: own.whole,
        fraction: own.fraction,
        after: own.after,
        left: whole - widthOf(own.whole),
        right: fraction - widthOf(own.fraction),
      },
  );
}
