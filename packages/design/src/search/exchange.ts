import type { Pair } from "@certeq/model";
import { linear, type Random, tabulate } from "@certeq/numeric/internal";
import type { METHODS } from "../settings.ts";
import type { CandidateSet, Code } from "../space/candidate-set.ts";
import { areApart, isInterior } from "../space/geometry.ts";
import type { Rules } from "../space/space.ts";
import { CriterionUpdater, type Objective } from "./criterion-updater.ts";

/** `sweep` visits every position in turn; `drop` takes the least useful pair first, as in Bland's slides. */
export type Method = (typeof METHODS)[number];

/** Candidates for one position: near its own pair, near another pair of the battery, near a promising one, and anywhere. */
const MIX = { own: 12, others: 8, promising: 6, anywhere: 6 };
const CANDIDATES = 1 + MIX.own + MIX.others + MIX.promising + MIX.anywhere;
/** Batches without a pair that obeys the rules, after which the space counts as full. */
const PATIENCE = 400;

export interface Pass {
  readonly criterion: number;
  /** The sum of what each pair adds to the others: a scale for the criterion that no penalty inflates. */
  readonly worth: number;
}

/** A battery under search. Every change keeps it within the rules. */
export class Exchange {
  readonly pairs: Pair[];
  readonly #codes: Code[];
  readonly #promising: readonly Code[];
  readonly #objective: Objective;
  readonly #rules: Rules;
  readonly #candidateSet: CandidateSet;
  readonly #random: Random;
  readonly #updater: CriterionUpdater;
  readonly #candidates: Code[];

  /** `pairs` are the new pairs so far, and `promising` are those that a scan of the space found. */
  constructor(
    objective: Objective,
    rules: Rules,
    candidateSet: CandidateSet,
    random: Random,
    pairs: readonly Pair[],
    promising: readonly Pair[],
  ) {
    [this.#objective, this.#rules, this.#candidateSet, this.#random] = [objective, rules, candidateSet, random];
    this.pairs = [...pairs];
    this.#codes = pairs.map((pair) => candidateSet.encode(pair));
    this.#promising = promising.map((pair) => candidateSet.encode(pair));
    this.#updater = new CriterionUpdater(objective, candidateSet, rules.keep, rules.keep.length + rules.free);
    this.#candidates = tabulate(CANDIDATES, () => new Int32Array(candidateSet.codeLength));
    this.#updater.reset(this.#codes);
  }

  /** Fills the battery with the best of some candidates, one pair at a time. It stays short if the rules leave no room. */
  build(): void {
    const { base, ridge } = this.#objective;
    // A loose prior that fades keeps the first pairs from chasing only the penalty.
    const loose = (added: number): number[][] =>
      linear.diagonal(ridge.map((penalty) => (1e6 * penalty) / (1 + added) ** 2));
    while (this.pairs.length < this.#rules.free) {
      const position = this.pairs.length;
      this.#updater.setBase(linear.sum(base, loose(position)));
      this.#updater.factorise();
      const patience = PATIENCE + this.#candidateSet.listed.length / (CANDIDATES - 1);
      for (let tries = 0; tries < patience && this.pairs.length === position; tries++) this.#place(position);
      if (this.pairs.length === position) break;
      this.#updater.update([this.#codes[position]], 1);
    }
    this.#updater.setBase(base);
  }

  criterion(): number {
    this.#updater.reset(this.#codes);
    return this.#updater.factorise();
  }

  /** Gives each position one chance of a better pair. */
  pass(method: Method): Pass {
    const waiting = tabulate(this.pairs.length, (position) => position);
    let worth = 0;
    while (waiting.length > 0) {
      const [position] = waiting.splice(method === "drop" ? this.#leastUseful(waiting) : 0, 1);
      this.#updater.update([this.#codes[position]], -1);
      this.#updater.factorise();
      worth -= this.#place(position);
      this.#updater.update([this.#codes[position]], 1);
    }
    return { criterion: this.criterion(), worth };
  }

  /** The best of `count` candidates as additions to the whole battery, with the best interior ones if some are due. */
  scan(count: number, wanted: number): { pair: Pair; change: number }[] {
    const codes = tabulate(count, () => new Int32Array(this.#candidateSet.codeLength));
    const interior = (k: number): boolean =>
      this.#rules.grid !== undefined && k < (count * this.#rules.interior) / this.#rules.free;
    const found = codes.filter((code, k) => this.#candidateSet.propose(code, this.#random, interior(k)));
    this.#updater.factorise();
    const changes = this.#updater.changes(found, found.length, 1);
    const best: { pair: Pair; change: number }[] = [];
    let interiorsDue = this.#rules.interior > 0 ? wanted / 2 : 0;
    for (const k of tabulate(found.length, (k) => k).sort((a, b) => changes[a] - changes[b])) {
      if (best.length >= wanted && interiorsDue <= 0) break;
      const pair = this.#candidateSet.decode(found[k]);
      if ((best.length >= wanted && !isInterior(pair)) || !this.#fits(pair, -1)) continue;
      best.push({ pair, change: changes[k] });
      if (isInterior(pair)) interiorsDue--;
    }
    return best;
  }

  #leastUseful(positions: readonly number[]): number {
    this.#updater.factorise();
    const losses = this.#updater.changes(
      positions.map((position) => this.#codes[position]),
      positions.length,
      -1,
    );
    return losses.indexOf(Math.min(...losses));
  }

  /** Puts the best candidate that obeys the rules at a position that the updater holds empty. Returns its change. */
  #place(position: number): number {
    const own: Code | undefined = this.#codes[position];
    const count = this.#propose(position, own);
    const changes = this.#updater.changes(this.#candidates, count, 1);
    while (true) {
      let best = 0;
      for (let k = 1; k < count; k++) if (changes[k] < changes[best]) best = k;
      const change = changes[best];
      if ((own && best === 0) || !(change < Infinity)) return change;
      const pair = this.#candidateSet.decode(this.#candidates[best]);
      if (this.#fits(pair, position)) {
        this.pairs[position] = pair;
        this.#codes[position] = this.#candidates[best].slice();
        return change;
      }
      changes[best] = Infinity;
    }
  }

  /** Fills the candidates, with the position's own pair first, and counts them. */
  #propose(position: number, own: Code | undefined): number {
    const random = this.#random;
    const interior = this.#needsInterior(position);
    let count = 0;
    const offer = (near: Code | undefined): void => {
      const code = this.#candidates[count];
      if (this.#candidateSet.propose(code, random, interior, near) && !this.#isTaken(code)) count++;
    };
    const oneOf = (codes: readonly Code[]): Code | undefined => codes[random.integer(codes.length)];
    if (own) this.#candidates[count++].set(own);
    for (let k = 0; k < MIX.own; k++) offer(own);
    for (let k = 0; k < MIX.others; k++) offer(oneOf(this.#codes));
    for (let k = 0; k < MIX.promising; k++) {
      const promisingPair = oneOf(this.#promising);
      if (
        promisingPair &&
        k % 2 === 0 &&
        !this.#isTaken(promisingPair) &&
        (!interior || isInterior(this.#candidateSet.decode(promisingPair)))
      )
        this.#candidates[count++].set(promisingPair);
      else offer(promisingPair);
    }
    for (let k = 0; k < MIX.anywhere; k++) offer(undefined);
    return count;
  }

  #needsInterior(position: number): boolean {
    const { interior } = this.#rules;
    return interior > 0 && this.pairs.filter((pair, other) => other !== position && isInterior(pair)).length < interior;
  }

  /** Spares the evaluation of pairs that are in the battery already. */
  #isTaken(code: Code): boolean {
    const codes = this.#codes;
    for (let other = 0; other < codes.length; other++) {
      let k = code.length - 1;
      while (k >= 0 && codes[other][k] === code[k]) k--;
      if (k < 0) return true;
    }
    return false;
  }

  #fits(pair: Pair, position: number): boolean {
    const { keep, distance } = this.#rules;
    return (
      this.pairs.every((other, k) => k === position || areApart(pair, other, distance)) &&
      keep.every((kept) => areApart(pair, kept, distance))
    );
  }
}
