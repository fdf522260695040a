// Many questions' keys in one block of bytes. Stored fits depend on their order and their hash, and at a million
// questions a string for each would cost more than all the rest of reading.
import { isPair, kindOf, lotteriesIn, type Question } from "./question.ts";

const [NEWLINE, SPACE, COMMA, BAR] = Array.from("\n ,|", (mark) => mark.charCodeAt(0));
/** The most bytes that a number and the mark after it can take, in whole strides. */
const LONGEST = 28;
/** Keys are copied and sorted this many characters at a time, which fit in 64 bits with a position. */
const STRIDE = 4;
const POSITION = 4;
const PIECE = 2 ** 16;
const REMEMBERED = 4096;

/** Gives the length of the text, which must be ASCII. */
function writeText(bytes: DataView, at: number, text: string): number {
  for (let i = 0; i < text.length; i++) bytes.setUint8(at + i, text.charCodeAt(i));
  return text.length;
}

/** Whether a stride holds the end of its key. */
const isLast = (stride: number): boolean => (stride & 0xff) <= NEWLINE;

/** Each key is the text of `questionKey` and a newline. The four bytes before it hold its question's position. */
class QuestionKeys {
  readonly starts: Uint32Array;
  /** The texts of recent numbers, each in a slot of its own. */
  readonly #numbers = new Float64Array(REMEMBERED).fill(Number.NaN);
  readonly #texts = new DataView(new ArrayBuffer(REMEMBERED * LONGEST));
  readonly #textLengths = new Uint8Array(REMEMBERED);
  #bytes: DataView;
  #length = 0;
  #longest = 0;

  constructor(questions: readonly Question[]) {
    this.starts = new Uint32Array(questions.length);
    this.#bytes = new DataView(new ArrayBuffer(96 * questions.length));
    for (let at = 0; at < questions.length; at++) this.#add(questions[at], at);
  }

  #add(question: Question, at: number): void {
    this.#makeRoom(2 * LONGEST);
    this.#bytes.setUint32(this.#length, at);
    this.#length += POSITION;
    this.starts[at] = this.#length;
    if (!isPair(question)) this.#length += writeText(this.#bytes, this.#length, `${kindOf(question)}|`);
    const lotteries = lotteriesIn(question);
    for (let k = 0; k < lotteries.length; k++) {
      const lottery = lotteries[k];
      this.#makeRoom((2 * lottery.length + 2) * LONGEST);
      for (let i = 0; i < lottery.length; i++) {
        this.#write(lottery[i][0], COMMA);
        this.#write(lottery[i][1], i + 1 < lottery.length ? SPACE : BAR);
      }
    }
    this.#write(question.endowment ?? 0, NEWLINE);
    this.#longest = Math.max(this.#longest, this.#length - this.starts[at]);
    // Zeros follow, so that a stride never reads the next key.
    this.#bytes.setUint32(this.#length, 0);
    this.#length += STRIDE - 1;
  }

  #makeRoom(added: number): void {
    const needed = this.#length + added;
    if (needed <= this.#bytes.byteLength) return;
    const longer = new Uint8Array(2 * needed);
    longer.set(new Uint8Array(this.#bytes.buffer));
    this.#bytes = new DataView(longer.buffer);
  }

  #write(value: number, mark: number): void {
    const slot = Math.imul(value * 10_007, 0x9e3779b1) >>> 20;
    if (this.#numbers[slot] !== value) {
      this.#numbers[slot] = value;
      this.#textLengths[slot] = writeText(this.#texts, slot * LONGEST, String(value));
    }
    const length = this.#textLengths[slot];
    for (let i = 0; i < length; i += STRIDE)
      this.#bytes.setUint32(this.#length + i, this.#texts.getUint32(slot * LONGEST + i, true), true);
    this.#bytes.setUint8(this.#length + length, mark);
    this.#length += length + 1;
  }

  /** The first question with each distinct key, in the keys' order, and each question's place among those. */
  sorted(): { kept: number[]; rank: Int32Array } {
    const [starts, text] = [this.starts, this.#bytes];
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
    const piece = new DataView(new ArrayBuffer(PIECE + this.#longest + STRIDE));
    for (let next = 0; next < starts.length; ) {
      let filled = 0;
      while (filled < PIECE && next < starts.length) filled = this.#copy(starts[next++], piece, filled);
      yield new Uint8Array(piece.buffer, 0, filled);
    }
  }

  /** Gives the place in `target` after the key. */
  #copy(start: number, target: DataView, at: number): number {
    let length = 0;
    for (let stride = 0xff; !isLast(stride); length += STRIDE) {
      stride = this.#bytes.getUint32(start + length);
      target.setUint32(at + length, stride);
    }
    while (target.getUint8(at + length - 1) !== NEWLINE) length--;
    return at + length;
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
