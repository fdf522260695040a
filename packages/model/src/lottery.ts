import { InputError } from "@certeq/task";
import * as z from "zod";

export type Outcome = readonly [prize: number, probability: number];
export type Lottery = readonly Outcome[];

/** Prizes are as shown to the subject. The model adds the endowment, or takes it as the reference point. */
export interface Pair {
  readonly left: Lottery;
  readonly right: Lottery;
  readonly endowment?: number;
}

export const lotterySchema: z.ZodType<Lottery> = z.array(z.tuple([z.number(), z.number()]));
export const pairSchema: z.ZodType<Pair> = z.object({
  left: lotterySchema,
  right: lotterySchema,
  endowment: z.number().optional(),
});

export const MAX_PRIZES = 100;

/** Single precision leaves noise of about 1e-8 in a probability. */
const NOISE = 1e-6;

/** Whether the probabilities could be a distribution rounded to two or more decimals, as 0.33, 0.33, 0.33 is. */
function sumsToOne(lottery: Lottery, total: number): boolean {
  const miss = Math.abs(total - 1);
  if (miss <= NOISE * lottery.length) return true;
  const probabilities = lottery.map(([, p]) => p);
  const hasDecimals = (count: number): boolean =>
    probabilities.every((p) => Math.abs(p - Number(p.toFixed(count))) < NOISE / 10);
  const decimals = [2, 3, 4, 5].find(hasDecimals) ?? 6;
  // Tenths are exact as typed: only the others can have been rounded.
  const rounded = probabilities.filter((p) => Math.abs(p - Number(p.toFixed(1))) >= NOISE / 10).length;
  return miss < Math.min(0.025, rounded * 0.5 * 10 ** -decimals + NOISE / 10);
}

function rises(lottery: Lottery): boolean {
  for (let i = 1; i < lottery.length; i++) if (!(lottery[i - 1][0] < lottery[i][0])) return false;
  return true;
}

/** As `cleanLottery`, with each outcome of the result made by `outcomeOf`. */
export function cleanLotteryWith(lottery: Lottery, outcomeOf: (prize: number, p: number) => Outcome): Lottery {
  let hasImpossible = false;
  // Indexing is several times quicker than taking an outcome apart as an array, which tells at a million lotteries.
  for (let i = 0; i < lottery.length; i++) {
    const { 0: prize, 1: p } = lottery[i];
    if (!(p >= 0 && p <= 1 + NOISE)) throw new InputError(`the probability ${p} is not between 0 and 1`);
    if (p > 0 && !Number.isFinite(prize)) throw new InputError(`the prize ${prize} is not a finite number`);
    hasImpossible ||= p === 0;
  }
  const possible = hasImpossible ? lottery.filter((outcome) => outcome[1] > 0) : lottery;
  const sorted = rises(possible) ? possible : possible.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  let total = 0;
  for (let i = 0; i < sorted.length; i++) total += sorted[i][1];
  if (!sumsToOne(sorted, total)) {
    throw new InputError(`the probabilities sum to ${Number(total.toPrecision(6))}, not 1`);
  }
  const divisor = Math.abs(total - 1) < 1e-12 ? 1 : total;
  if (rises(sorted) && sorted.length <= MAX_PRIZES) {
    const clean = new Array<Outcome>(sorted.length);
    // Adding 0 turns a prize of -0 into 0.
    for (let i = 0; i < clean.length; i++) clean[i] = outcomeOf(sorted[i][0] + 0, sorted[i][1] / divisor);
    return clean;
  }
  const mass = new Map<number, number>();
  for (const [prize, p] of sorted) mass.set(prize, (mass.get(prize) ?? 0) + p / divisor);
  if (mass.size > MAX_PRIZES) throw new InputError(`a lottery has ${mass.size} prizes; the limit is ${MAX_PRIZES}`);
  return Array.from(mass, ([prize, p]) => outcomeOf(prize, p));
}

/** Drops prizes of probability 0, merges equal prizes, sorts upward and rescales. A clean lottery is unchanged. */
export const cleanLottery = (lottery: Lottery): Lottery => cleanLotteryWith(lottery, (prize, p) => [prize, p]);

export function cleanEndowment(endowment = 0): number {
  if (!Number.isFinite(endowment)) throw new InputError(`the endowment ${endowment} is not a finite number`);
  return endowment;
}

export function cleanPair({ left, right, endowment }: Pair): Required<Pair> {
  return { left: cleanLottery(left), right: cleanLottery(right), endowment: cleanEndowment(endowment) };
}

export function lotteryKey(lottery: Lottery): string {
  let key = "";
  for (let i = 0; i < lottery.length; i++) key += `${i > 0 ? " " : ""}${lottery[i][0]},${lottery[i][1]}`;
  return key;
}

/** Equal for equal clean pairs, and for no others. */
export function pairKey({ left, right, endowment = 0 }: Pair): string {
  return [lotteryKey(left), lotteryKey(right), endowment].join("|");
}

/** The side whose lottery stochastically dominates the other's, if one does. The pair must be clean. */
export function dominantSide({ left, right }: Pair): "left" | "right" | undefined {
  // Down from the highest prize: the left lottery's chance of at least this much, less the right one's.
  let leftGains = false;
  let rightGains = false;
  let gap = 0;
  for (let i = left.length - 1, j = right.length - 1; i >= 0 || j >= 0; ) {
    const prize = Math.max(i < 0 ? -Infinity : left[i][0], j < 0 ? -Infinity : right[j][0]);
    if (i >= 0 && !(left[i][0] < prize)) gap += left[i--][1];
    if (j >= 0 && !(right[j][0] < prize)) gap -= right[j--][1];
    leftGains ||= gap > NOISE;
    rightGains ||= gap < -NOISE;
  }
  if (leftGains === rightGains) return undefined;
  return leftGains ? "left" : "right";
}
