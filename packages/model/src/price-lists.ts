// Price lists, recognised from the questions alone: pairs that differ in one number, which moves one side up.

import { cleanPair, type Lottery, type Pair, pairKey } from "./lottery.ts";
import { isPair, type Question, questionKey } from "./question.ts";

/** Fewer rows than this arise by chance in any battery that is built on a grid. */
export const SHORTEST_LIST = 4;
const MOST_PRIZES = 3;

/** One way to see a pair as a row of a list. */
interface Reading {
  /** Equal for the rows of one list. */
  readonly key: string;
  readonly value: number;
  /** Where a probability varies: the list's row at 0 or at 1, which has lost a prize. */
  readonly rowAt?: (value: number) => Pair;
}

const SIDES = ["left", "right"] as const;

function readingsOf(pair: Pair): Reading[] {
  if (SIDES.some((side) => pair[side].length > MOST_PRIZES)) return [];
  const ofPrizes = SIDES.flatMap((side) =>
    pair[side].map(([prize, chance], k) => ({
      key: `${side} ${chance} ${pairKey({ ...pair, [side]: pair[side].toSpliced(k, 1) })}`,
      value: prize,
    })),
  );
  const binary = SIDES.filter((side) => pair[side].length === 2);
  const chanceOfBest = (side: (typeof SIDES)[number]): number => pair[side][1][1];
  const together = binary.length === 2 && Math.abs(chanceOfBest("left") - chanceOfBest("right")) < 1e-6;
  const ofChances = [...binary.map((side) => [side]), ...(together ? [binary] : [])].map((sides) => {
    const rowAt = (p: number): Pair => {
      const moved = sides.map((side): [string, Lottery] => [side, pair[side].map(([x], k) => [x, k ? p : 1 - p])]);
      return { ...pair, ...Object.fromEntries(moved) };
    };
    return { key: `${sides} ${pairKey(rowAt(0))}`, value: chanceOfBest(sides[0]), rowAt };
  });
  return [...ofPrizes, ...ofChances];
}

/** Each list as positions among the clean questions, in the order of its rows. A pair is in one list at most. */
export function priceListsOf(questions: readonly Question[]): number[][] {
  const families = new Map<string, (Reading & { pair: number; kind: number })[]>();
  for (const [pair, readings] of questions.map((own) => (isPair(own) ? readingsOf(own) : [])).entries()) {
    for (const [kind, reading] of readings.entries()) {
      const family = families.get(reading.key) ?? [];
      families.set(reading.key, family);
      family.push({ ...reading, pair, kind });
    }
  }
  const positions = new Map(questions.map((own, at) => [questionKey(own), at]));
  const taken = new Set<number>();
  const lists: number[][] = [];
  const candidates = [...families.values()].filter(({ length }) => length > 1);
  // On a square grid, the second key takes all its rows or all its columns, and no mixture.
  for (const family of candidates.sort((a, b) => b.length - a.length || a[0].kind - b[0].kind)) {
    const { rowAt } = family[0];
    const end = (p: number): number[] => [(rowAt && positions.get(pairKey(cleanPair(rowAt(p))))) ?? []].flat();
    const middle = family.sort((a, b) => a.value - b.value).map(({ pair }) => pair);
    const list = [...new Set([...end(0), ...middle, ...end(1)])].filter((pair) => !taken.has(pair));
    if (list.length < SHORTEST_LIST) continue;
    for (const pair of list) taken.add(pair);
    lists.push(list);
  }
  return lists;
}
