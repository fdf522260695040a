// The kinds and prizes of a table's questions, for `check`.
import { kindOf, lotteriesIn, type Question, type QuestionKind } from "@certeq/model/internal";
import { countOf } from "@certeq/report/format";

export const MOST_LISTED = 12;

/** Puts a question's different prizes at the start of `prizes`, from the lowest, and gives their number. */
function fillContext(question: Question, prizes: number[]): number {
  const lotteries = lotteriesIn(question);
  let length = 0;
  // There are too few for a set and a sort to pay off.
  for (let k = 0; k < lotteries.length; k++) {
    for (let i = 0; i < lotteries[k].length; i++) {
      const prize = lotteries[k][i][0];
      let place = length;
      while (place > 0 && prizes[place - 1] > prize) place--;
      if (place > 0 && prizes[place - 1] === prize) continue;
      for (let later = length++; later > place; later--) prizes[later] = prizes[later - 1];
      prizes[place] = prize;
    }
  }
  return length;
}

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

/** A small integer, which a map finds far sooner than the context's text. */
function hashOf(context: readonly number[], size: number): number {
  let hash = 0;
  for (let i = 0; i < size; i++) {
    number[0] = context[i];
    hash = Math.imul(Math.imul(hash ^ (hash >>> 15) ^ halves[0], 0x85ebca6b) ^ halves[1], 0x9e3779b1);
  }
  return hash >> 2;
}

/** Questions lie in memory as their `rows` came, and are read several times faster in that order. */
export function tallyQuestions(
  questions: readonly Question[],
  rows: Int32Array = Int32Array.from(questions.keys()),
): { line: string; prizes: number[]; contexts: number; hasLosses: boolean; kinds: Record<QuestionKind, number> } {
  const [byHash, isSeen] = [new Map<number, number[][]>(), new Uint8Array(questions.length)];
  const distinct = new Set<number>();
  const kinds = { pair: 0, menu: 0, list: 0, valuation: 0 };
  let [contexts, hasLosses, size] = [0, false, 0];
  const context: number[] = [];
  const isContext = (other: number[]): boolean =>
    other.length === size && other.every((prize, k) => prize === context[k]);
  for (let row = 0; row < rows.length; row++) {
    const at = rows[row];
    if (isSeen[at]) continue;
    isSeen[at] = 1;
    kinds[kindOf(questions[at])]++;
    size = fillContext(questions[at], context);
    hasLosses ||= context[0] + (questions[at].endowment ?? 0) < 0;
    const hash = hashOf(context, size);
    if (byHash.get(hash)?.some(isContext)) continue;
    const own = context.slice(0, size);
    byHash.set(hash, [...(byHash.get(hash) ?? []), own]);
    contexts++;
    for (const prize of own) distinct.add(prize);
  }
  const prizes = [...distinct].sort((a, b) => a - b);
  const which = prizes.length > MOST_LISTED ? `from ${prizes[0]} to ${prizes.at(-1)}` : prizes.join(", ");
  const line = `${countOf(prizes.length, "prize")} (${which}) in ${countOf(contexts, "context")}.`;
  return { line, prizes, contexts, hasLosses, kinds };
}
