// The shape of clean pairs. With three prizes these are the measures of the Marschak-Machina triangle.
import { type Lottery, type Pair, pairKey } from "@certeq/model/internal";

export const ROUNDING = 1e-9;

export const prizesOf = ({ left, right }: Pair): number[] =>
  [...new Set([...left, ...right].map(([prize]) => prize))].sort((a, b) => a - b);

const chanceOf = (lottery: Lottery, prize: number): number => lottery.find(([x]) => x === prize)?.[1] ?? 0;

/** The same pair with every prize on both sides, as experiments show it. */
export function alignedPair(pair: Pair): Pair {
  const aligned = (lottery: Lottery): Lottery => prizesOf(pair).map((prize) => [prize, chanceOf(lottery, prize)]);
  return { ...pair, left: aligned(pair.left), right: aligned(pair.right) };
}

/** Both lotteries can pay every prize of the pair. */
export const isInterior = ({ left, right }: Pair): boolean =>
  left.length > 2 && left.length === right.length && left.every(([prize], k) => prize === right[k][0]);

/**
 * The riskier lottery is the one with the better upper tail. `rise` sums its advantages in the chances of reaching
 * each prize, and `run` its disadvantages: in the triangle, the differences in the best and the worst prize.
 */
export function segmentOf(pair: Pair): { degrees: number; length: number } {
  const { left, right } = alignedPair(pair);
  let [gap, side, rise, run] = [0, 0, 0, 0];
  for (let k = left.length - 1; k > 0; k--) {
    gap += right[k][1] - left[k][1];
    if (Math.abs(gap) < ROUNDING) continue;
    side ||= Math.sign(gap);
    if (side * gap > 0) rise += Math.abs(gap);
    else run += Math.abs(gap);
  }
  return { degrees: (Math.atan2(rise, run) * 180) / Math.PI, length: Math.hypot(rise, run) };
}

function differBy(a: Lottery, b: Lottery, least: number): boolean {
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const x = i < a.length ? a[i][0] : Infinity;
    const y = j < b.length ? b[j][0] : Infinity;
    const gap = (x <= y ? a[i++][1] : 0) - (y <= x ? b[j++][1] : 0);
    if (Math.abs(gap) >= least) return true;
  }
  return false;
}

/** Probabilities that were stored in single precision are the same within this. */
const SAME = 1e-6;

/** Whether some probability differs by `distance` or more, whichever way round the sides are. At 0: by anything. */
export function areApart(a: Pair, b: Pair, distance: number): boolean {
  const least = Math.max(distance - SAME, SAME);
  return (
    (a.endowment ?? 0) !== (b.endowment ?? 0) ||
    ((differBy(a.left, b.left, least) || differBy(a.right, b.right, least)) &&
      (differBy(a.left, b.right, least) || differBy(a.right, b.left, least)))
  );
}

/** The first of each pair, whichever way round its sides are. */
export function withoutRepeats(pairs: readonly Pair[]): Pair[] {
  const seen = new Set<string>();
  return pairs.filter((pair) => {
    if (seen.has(pairKey(pair))) return false;
    seen.add(pairKey(pair)).add(pairKey({ ...pair, left: pair.right, right: pair.left }));
    return true;
  });
}

/** By prizes, then from the flattest to the steepest. */
export function inReadingOrder(pairs: readonly Pair[]): Pair[] {
  const keyed = pairs.map((pair) => ({ pair, key: [...prizesOf(pair).reverse(), segmentOf(pair).degrees] }));
  const compare = (a: number[], b: number[]): number =>
    a.length - b.length || (a.map((x, k) => x - b[k]).find((gap) => gap !== 0) ?? 0);
  return keyed.sort((a, b) => compare(a.key, b.key)).map(({ pair }) => pair);
}
