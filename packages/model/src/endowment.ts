import { InputError } from "@certeq/task";
import type { Pair } from "./lottery.ts";

/** Gives every pair this endowment, if there is one. Pairs that have another of their own are refused. */
export function endowPairs(pairs: readonly Pair[], endowment?: number): readonly Pair[] {
  if (endowment === undefined) return pairs;
  if (pairs.some((pair) => pair.endowment) && pairs.some((pair) => pair.endowment !== endowment)) {
    throw new InputError("The table has endowments of its own. Leave out `endowment`, or remove that column.");
  }
  return pairs.map((pair) => ({ ...pair, endowment }));
}
