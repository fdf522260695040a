// Parsers of option values. Commander puts the option and its value before each message.
import { InvalidArgumentError } from "commander";

type Parser<Value> = (text: string) => Value;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

function rangeInWords(least: number, most: number): string {
  if (most === Infinity) return least === -Infinity ? "" : ` of at least ${least}`;
  return least === -Infinity ? ` of at most ${most}` : ` from ${least} to ${most}`;
}

function numberWhere(accepts: (value: number) => boolean, wanted: string): Parser<number> {
  return (text) => {
    const value = DECIMAL.test(text.trim()) ? Number(text) : Number.NaN;
    if (Number.isFinite(value) && accepts(value)) return value;
    throw new InvalidArgumentError(`Expected ${wanted}, not "${text}".`);
  };
}

export function number(least = -Infinity, most = Infinity): Parser<number> {
  return numberWhere((value) => value >= least && value <= most, `a number${rangeInWords(least, most)}`);
}

export function wholeNumber(least = 1, most = Infinity): Parser<number> {
  const accepts = (value: number): boolean => Number.isSafeInteger(value) && value >= least && value <= most;
  return numberWhere(accepts, `a whole number${rangeInWords(least, most)}`);
}

export const positiveNumber: Parser<number> = numberWhere((value) => value > 0, "a number above 0");
export const probability: Parser<number> = numberWhere((value) => value > 0 && value < 1, "a number between 0 and 1");

/** A comma-separated list. The option may be repeated, which extends the list; so give it no default here. */
export function listOf<Item>(item: Parser<Item>): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => {
    const items = text.split(",").map((part) => part.trim());
    if (items.includes("")) throw new InvalidArgumentError("Expected a list separated by commas, with no empty item.");
    return [...earlier, ...items.map((part) => item(part))];
  };
}

export const names: (text: string, earlier?: string[]) => string[] = listOf(String);

/** `name=number`, such as `r=0.5`. */
export function assignment(text: string): [name: string, value: number] {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError(`Expected name=number, not "${text}".`);
  return [name.trim(), number()(value)];
}
