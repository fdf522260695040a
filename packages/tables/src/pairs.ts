import { cleanLottery, type Lottery, MAX_PRIZES, type Outcome, type Pair } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { list } from "./faults.ts";
import { ownSlots } from "./layout/known.ts";
import { openSource, type TableOptions } from "./layout/open.ts";
import { SLOT } from "./layout/schema.ts";
import { NOISE, type Source } from "./layout/source.ts";
import { isMissing } from "./numbers.ts";
import { cellAt, groupRows, rowsWhere } from "./table.ts";

type Side = "L" | "R";

/** The fields that hold a slot's probability and prize. */
type Slot = readonly [prob: string, prize: string];

function slotsOf(source: Source, side: Side): Slot[] {
  const mapped = Object.keys(source.layout.columns ?? {}).filter((field) => SLOT.test(field));
  const own = [...ownSlots(source.table).keys()];
  const numbersIn = (fields: string[]): number[] =>
    fields.map((field) => SLOT.exec(field) ?? []).flatMap(([, , slot, of]) => (of === side || !of ? [+slot] : []));
  const numbers = [...new Set(numbersIn(numbersIn(mapped).length > 0 ? mapped : own))].sort((a, b) => a - b);
  if (numbers.length > MAX_PRIZES) {
    throw new InputError(`${source.table.file} has ${numbers.length} prizes a lottery. The limit is ${MAX_PRIZES}.`);
  }
  const fieldFor = (stem: string): string | undefined =>
    [mapped, own].flatMap((fields) => [stem + side, stem].filter((field) => fields.includes(field)))[0];
  return (numbers.length > 0 ? numbers : [1]).flatMap((slot): Slot[] => {
    const [prob, prize] = [fieldFor(`prob${slot}`), fieldFor(`prize${slot}`)];
    // A shared column for a slot that only the other side has.
    if (numbers.length > 1 && !(prob && prize) && !(prob ?? prize)?.endsWith(side)) return [];
    return [[prob ?? `prob${slot}${side}`, prize ?? `prize${slot}${side}`]];
  });
}

const isRest = (source: Source, field: string): boolean => source.layout.columns?.[field] === "rest";

/** Every field that the pairs are read from. */
export function pairFields(source: Source): string[] {
  const fields = [...slotsOf(source, "L"), ...slotsOf(source, "R")].flat();
  return [...new Set(fields)].filter((field) => !isRest(source, field));
}

/** Lets equal outcomes share one array where it can, which matters in a study whose every pair is different. */
function outcomePool(pairs: number): (outcome: Outcome) => Outcome {
  const pool = new Array<Outcome | undefined>(Math.min(4 * pairs, 2 ** 22) + 1);
  return (outcome) => {
    const { 0: prize, 1: p } = outcome;
    const slot = ((Math.imul(prize * 1000, 0x9e3779b1) + Math.imul(p * 1e6, 0x85ebca6b)) >>> 0) % pool.length;
    const known = pool[slot];
    if (known?.[0] === prize && known[1] === p) return known;
    pool[slot] = outcome;
    return outcome;
  };
}

/** Reads one side of a row, or notes its faults and gives nothing. */
function lotteryReader(
  source: Source,
  side: Side,
  share: (outcome: Outcome) => Outcome,
): (row: number) => Lottery | undefined {
  const slots = slotsOf(source, side).map(([probField, prizeField]) => {
    const [prize, prob] = source.require(isRest(source, probField) ? [prizeField] : [prizeField, probField]);
    return { prob, prize, probAt: prob && source.probabilities(prob), prizeAt: source.numbers(prize) };
  });
  if (slots.filter(({ prob }) => !prob).length > 1) {
    throw new InputError(`${source.layoutName}: only one probability of a side can be rest.`);
  }
  const probs = slots.flatMap(({ prob }) => prob ?? []);
  const hasRest = probs.length < slots.length;
  const names = list(probs.map(({ name }) => name));
  const given = new Float64Array(slots.length);
  return (row) => {
    let left = 1;
    for (let i = 0; i < slots.length; i++) {
      given[i] = slots[i].probAt?.(row, 0) ?? 0;
      left -= given[i];
    }
    // Rounded, so that the rest of 0.7 is the 0.3 that a file would hold.
    const rest = Math.round(left * 1e15) / 1e15;
    const outcomes = slots.map(({ prize, probAt, prizeAt }, i): Outcome => {
      // An empty probability is an unused slot, unless it has a prize and the others leave room for it.
      const isGap = rest > 10 * NOISE && given[i] === 0 && !isMissing(cellAt(prize, row));
      const isNeeded = isGap && (hasRest || Number(cellAt(prize, row)) !== 0);
      const p = probAt ? (isNeeded ? probAt(row) : given[i]) : rest < NOISE ? 0 : rest;
      return [prizeAt(row, p > 0 ? undefined : 0), p];
    });
    if (outcomes.some((outcome) => Number.isNaN(outcome[0] + outcome[1]))) return undefined;
    try {
      return cleanLottery(outcomes).map(share);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const where = probs[0].locate(row).replace(/, column ".*$/, "");
      source.faults.add(side, row, () => `${where}, columns ${names}: ${error.message}. Correct them.`);
      return undefined;
    }
  };
}

/** Reads the pairs of the given rows, each distinct one once. They hold only if `source.faults` is then empty. */
export function readPairs(source: Source, rows: Int32Array): { pairs: Pair[]; pair: Int32Array } {
  const columns = source.require(pairFields(source));
  source.requireMatched(rows);
  // In a table with names of its own, a column called endowment need not be added to the prizes.
  const fields = Object.keys(source.layout.columns ?? {});
  const takesEndowment = fields.includes("endowment") || !fields.some((field) => SLOT.test(field));
  const endowment = takesEndowment ? source.optional("endowment") : undefined;
  const endowmentAt = endowment ? source.numbers(endowment) : (): number => 0;
  const { groups, firsts } = groupRows(endowment ? [...columns, endowment] : columns, rows);
  const share = outcomePool(firsts.length);
  const [leftAt, rightAt] = [lotteryReader(source, "L", share), lotteryReader(source, "R", share)];
  const pairs = firsts.map((row) => ({
    left: leftAt(row) ?? [],
    right: rightAt(row) ?? [],
    endowment: endowmentAt(row),
  }));
  return { pairs, pair: groups };
}

export function batteryFrom(source: Source): Pair[] {
  const everyRow = rowsWhere(source.table.lines.length, () => true);
  const { pairs, pair } = readPairs(source, everyRow);
  source.faults.throwIfAny();
  return Array.from(pair, (place) => pairs[place]);
}

/** The clean pair of each row, in the file's order. */
export async function readBattery(file: string, options: TableOptions = {}): Promise<Pair[]> {
  return batteryFrom(await openSource(file, options));
}
