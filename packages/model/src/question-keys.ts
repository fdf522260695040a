// Many questions' keys in one block of bytes. Stored fits depend on their order and their hash, and at a million
// questions a string for each would cost more than all the rest of reading.
import { isPair, kindOf, lotteriesIn, type Question } from "./question.ts";

const [NEWLINE, SPACE, COMMA, BAR] = Array.from("\n ,|", (mark) => mark.charCodeAt(0));
/** The most bytes that a number and the mark after it can take. */
const LONGEST = 26;
/** Keys are copied and sorted this many characters at a time, which fit in 64 bits with a position. */
const STRIDE = 4;
const POSITION = 4;
const PIECE = 2 ** 16;
const REMEMBERED = 4096;

/** Whether a stride holds the end of its key. */
const isLast = (stride: number): boolean => (stride & 0xff) <= NEWLINE;

/** Gives the place in `target` after the key. */
function copyKey(text: DataView, start: number, target: DataView, at: number): number {
  let length = 0;
  for (let stride = 0xff; !isLast(stride); length += STRIDE) {
    stride = text.getUint32(start + length);
    target.setUint32(at + length, stride);
  }
  while (target.getUint8(at + length - 1) !== NEWLINE) length--;
  return at + length;
}

/** Each key is the text of `questionKey` and a newline. The four bytes before it hold its question's position. */
class QuestionKeys {
  readonly starts: Uint32Array;
  readonly #numbers = new Float64Array(REMEMBERED).fill(Number.NaN);
  readonly #texts = new Array<string>(REMEMBERED).fill("");
  #bytes: Uint8Array;
  #length = 0;
  #longest = 0;

  constructor(questions: readonly Question[]) {
    this.starts = new Uint32Array(questions.length);
    this.#bytes = new Uint8Array(96 * questions.length);
    for (let at = 0; at < questions.length; at++) this.#add(questions[at], at);
    const text = new DataView(this.#bytes.buffer);
    for (let at = 0; at < questions.length; at++) text.setUint32(this.starts[at] - POSITION, at);
  }

  #add(question: Question, at: number): void {
    this.#length += POSITION;
    this.starts[at] = this.#length;
    if (!isPair(question)) this.#write(kindOf(question), BAR);
    for (const lottery of lotteriesIn(question)) {
      for (let i = 0; i < lottery.length; i++) {
        this.#write(this.#textOf(lottery[i][0]), COMMA);
        this.#write(this.#textOf(lottery[i][1]), i + 1 < lottery.length ? SPACE : BAR);
      }
    }
    this.#write(this.#textOf(question.endowment ?? 0), NEWLINE);
    this.#longest = Math.max(this.#longest, this.#length - this.starts[at]);
    // Zeros follow, so that a stride never reads the next key.
    this.#length += STRIDE - 1;
  }

  #textOf(value: number): string {
    const slot = Math.imul(value * 10_007, 0x9e3779b1) >>> 20;
    if (this.#numbers[slot] !== value) {
      this.#numbers[slot] = value;
      this.#texts[slot] = String(value);
    }
    return this.#texts[slot];
  }

  #write(text: string, mark: number): void {
    let at = this.#length;
    if (at + LONGEST + STRIDE > this.#bytes.length) {
      const longer = new Uint8Array(2 * this.#bytes.length);
      longer.set(this.#bytes);
      this.#bytes = longer;
    }
    const bytes = this.#bytes;
    for (let i = 0; i < text.length; i++) bytes[at++] = text.charCodeAt(i);
    bytes[at] = mark;
    this.#length = at + 1;
  }

  /** The first question with each distinct key, in the keys' order, and each question's place among those. */
  sorted(): { kept: number[]; rank: Int32Array } {
    const [starts, text] = [this.starts, new DataView(this.#bytes.buffer)];
    const packed = new BigUint64Array(starts.length);
    // The low half of each is where a key starts, and the high half a stride of its characters.
    const halves = new Uint32Array(packed.buffer);
    for (let i = 0; i < starts.length; i++) halves[2 * i] = starts[i];
    const positionAt = (i: number): number => text.getUint32(halves[2 * i] - POSITION);
    const [kept, rank]: [number[], Int32Array] = [[], new Int32Array(starts.length)];
    // Runs whose keys agree up to a depth, as from, to and depth. The earliest is on top.
    const runs = starts.length > 0 ? [0, starts.length, 0] : [];
    while (runs.length > 0) {
      const [depth, to, from] = [runs.pop() as number, runs.pop() as number, runs.pop() as number];
      if (to - from === 1 || (depth > 0 && isLast(halves[2 * from + 1]))) {
        for (let i = from; i < to; i++) rank[positionAt(i)] = kept.length;
        kept.push(positionAt(from));
        continue;
      }
      let rises = true;
      for (let i = from; i < to; i++) {
        halves[2 * i + 1] = text.getUint32(halves[2 * i] + depth);
        if (i > from && halves[2 * i + 1] < halves[2 * i - 1]) rises = false;
      }
      if (!rises) packed.subarray(from, to).sort();
      for (let i = to - 1, end = to; i >= from; i--) {
        if (i > from && halves[2 * i - 1] === halves[2 * i + 1]) continue;
        runs.push(i, end, depth + STRIDE);
        end = i;
      }
    }
    return { kept, rank };
  }

  /** The keys that start at the given places, a piece at a time. */
  *pieces(starts: Uint32Array): Generator<Uint8Array> {
    const text = new DataView(this.#bytes.buffer);
    const piece = new DataView(new ArrayBuffer(PIECE + this.#longest + STRIDE));
    for (let next = 0; next < starts.length; ) {
      let filled = 0;
      while (filled < PIECE && next < starts.length) filled = copyKey(text, starts[next++], piece, filled);
      yield new Uint8Array(piece.buffer, 0, filled);
    }
  }
}

/** The keys by which a list of questions was sorted, so that hashing it need not write them again. */
const sortedBy = new WeakMap<readonly Question[], { keys: QuestionKeys; starts: Uint32Array }>();

/** The distinct questions in the order of their keys, and each given one's place among those. */
export function sortQuestions(given: readonly Question[]): { questions: readonly Question[]; rank: Int32Array } {
  const keys = new QuestionKeys(given);
  const { kept, rank } = keys.sorted();
  const questions = kept.map((at) => given[at]);
  sortedBy.set(questions, { keys, starts: new Uint32Array(kept).map((at) => keys.starts[at]) });
  return { questions, rank };
}

/** Each question's key and a newline, in pieces of which each is overwritten by the next. */
export function keyBytes(questions: readonly Question[]): Iterable<Uint8Array> {
  const known = sortedBy.get(questions);
  const keys = known?.keys ?? new QuestionKeys(questions);
  return keys.pieces(known?.starts ?? keys.starts);
}
