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
function sumsToOne(probabilities: number[], total: number): boolean {
  const miss = Math.abs(total - 1);
  if (miss <= NOISE * probabilities.length) return true;
  const hasDecimals = (count: number): boolean =>
    probabilities.every((p) => Math.abs(p - Number(p.toFixed(count))) < NOISE / 10);
  const decimals = [2, 3, 4, 5].find(hasDecimals) ?? 6;
  // Tenths are exact as typed: only the others can have been rounded.
  const rounded = probabilities.filter((p) => Math.abs(p - Number(p.toFixed(1))) >= NOISE / 10).length;
  return miss < Math.min(0.025, rounded * 0.5 * 10 ** -decimals + NOISE / 10);
}

/** Drops prizes of probability 0, merges equal prizes, sorts upward and rescales. A clean lottery is unchanged. */
export function cleanLottery(lottery: Lottery): Lottery {
  for (const [prize, p] of lottery) {
    if (!(p >= 0 && p <= 1 + NOISE)) throw new InputError(`the probability ${p} is not between 0 and 1`);
    if (p > 0 && !Number.isFinite(prize)) throw new InputError(`the prize ${prize} is not a finite number`);
  }
  const possible = lottery.filter(([, p]) => p > 0).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const probabilities = possible.map(([, p]) => p);
  const total = probabilities.reduce((sum, p) => sum + p, 0);
  if (!sumsToOne(probabilities, total)) {
    throw new InputError(`the probabilities sum to ${Number(total.toPrecision(6))}, not 1`);
  }
  const divisor = Math.abs(total - 1) < 1e-12 ? 1 : total;
  const mass = new Map<number, number>();
  for (const [prize, p] of possible) mass.set(prize, (mass.get(prize) ?? 0) + p / divisor);
  if (mass.size > MAX_PRIZES) throw new InputError(`a lottery has ${mass.size} prizes; the limit is ${MAX_PRIZES}`);
  return [...mass];
}

export function cleanPair({ left, right, endowment = 0 }: Pair): Required<Pair> {
  if (!Number.isFinite(endowment)) throw new InputError(`the endowment ${endowment} is not a finite number`);
  return { left: cleanLottery(left), right: cleanLottery(right), endowment };
}

/** Equal for equal clean pairs, and for no others. */
export function pairKey({ left, right, endowment = 0 }: Pair): string {
  const side = (lottery: Lottery): string => lottery.map(([prize, p]) => `${prize},${p}`).join(" ");
  return [side(left), side(right), endowment].join("|");
}

/** The side whose lottery stochastically dominates the other's, if one does. The pair must be clean. */
export function dominantSide({ left, right }: Pair): "left" | "right" | undefined {
  const tail = (lottery: Lottery, prize: number): number =>
    lottery.reduce((sum, [x, p]) => sum + (x >= prize ? p : 0), 0);
  const gaps = [...left, ...right].map(([prize]) => tail(left, prize) - tail(right, prize));
  const leftGains = gaps.some((gap) => gap > NOISE);
  const rightGains = gaps.some((gap) => gap < -NOISE);
  if (leftGains === rightGains) return undefined;
  return leftGains ? "left" : "right";
}
