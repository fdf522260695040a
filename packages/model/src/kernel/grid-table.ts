import { tabulate } from "@certeq/numeric";
import type { Lottery, Pair } from "../lottery.ts";
import type { Model } from "../model.ts";
import { Catalogue, type SideRecord } from "./catalogue.ts";
import { HEADER, INT_BYTES, layoutOf, sideInts, TERM, termStart } from "./layout.ts";
import { type PackedTables, packBattery } from "./pack.ts";
import { amountsOf, staircasesOf } from "./steps.ts";

/** All lotteries on one of some sets of rising prizes whose probabilities are multiples of `1 / steps`. */
export interface PrizeGrid {
  readonly prizeSets: readonly (readonly number[])[];
  readonly steps: number;
  readonly endowment: number;
}

/** One side of the record of any lotteries on certain prizes, lacking only its weights. */
interface Template {
  readonly record: SideRecord;
  /** For each term, the first prize that reaches it and the one after the last. */
  readonly reach: readonly { readonly from: number; readonly to: number }[];
}

/** Bit k is set if prize k has a positive probability. */
function supportOf(cuts: Int32Array, at: number, prizes: number): number {
  let support = 0;
  for (let k = 0; k < prizes; k++) if (cuts[at + k + 1] > cuts[at + k]) support |= 1 << k;
  return support;
}

/**
 * One table with every entry that a grid can need, so that a row for any of its pairs is a few look-ups.
 * A lottery on K prizes is given by K + 1 cuts: the cumulative counts of steps, from 0 up to `steps`.
 */
export class GridTable {
  /** Its rows are those of the listed pairs. */
  readonly packed: PackedTables;
  readonly rowInts: number;
  readonly #grid: PrizeGrid;
  readonly #recordsPerRow: number;
  /** By prize set, support and side. */
  readonly #templates: readonly (readonly (readonly Template[])[])[];
  /** Offsets by side and count of steps. */
  readonly #weights: readonly Int32Array[];

  /** `listed` are clean pairs that need not lie on the grid. */
  constructor(model: Model, grid: PrizeGrid, listed: readonly Pair[]) {
    const { prizeSets, steps, endowment } = grid;
    const catalogue = new Catalogue(layoutOf(model, "index"));
    const amounts = amountsOf(model, endowment);
    const templatesOn = (prizes: readonly number[], support: number): Template[] => {
      const used = prizes.filter((_, k) => support & (1 << k));
      // Any probabilities would do: these make no entry that the grid lacks.
      const lottery: Lottery = used.map((prize) => [prize, 1]);
      return staircasesOf(model, { left: lottery, right: [], endowment }).map((stairs, side) => ({
        record: catalogue.record(stairs, side),
        reach: stairs.steps.map(({ to }) => {
          const reaches = (prize: number): boolean => amounts[side](prize) >= to;
          return { from: prizes.findIndex(reaches), to: prizes.findLastIndex(reaches) + 1 };
        }),
      }));
    };
    this.#templates = prizeSets.map((prizes) =>
      tabulate(2 ** prizes.length, (support) => (support === 0 ? [] : templatesOn(prizes, support))),
    );
    const templates = this.#templates.flat(2);
    const counts = prizeSets.length > 0 ? steps + 1 : 0;
    const weights = amounts.map((_, side) => tabulate(counts, (count) => catalogue.weight(count / steps, side)));
    this.packed = packBattery(model, listed, "index", {
      catalogue,
      entries: [...templates.flatMap(({ record }) => record), ...weights.flat()],
      terms: templates.reduce((most, { reach }) => Math.max(most, reach.length), 0),
    });
    this.#grid = grid;
    this.#recordsPerRow = catalogue.layout.records.length;
    this.#weights = weights.map((entries) => Int32Array.from(entries, ({ offset }) => offset));
    this.rowInts = this.#recordsPerRow * amounts.length * sideInts(this.packed.terms);
  }

  writeListedRow(position: number, rows: Int32Array, at: number): void {
    const { ints } = this.packed;
    const first = ints[HEADER.rows] / INT_BYTES + position * this.rowInts;
    for (let k = 0; k < this.rowInts; k++) rows[at + k] = ints[first + k];
  }

  /** The two lotteries' cuts begin at `left` and `right`. */
  writeGridRow(set: number, cuts: Int32Array, left: number, right: number, rows: Int32Array, at: number): void {
    const prizes = this.#grid.prizeSets[set].length;
    const leftSupport = supportOf(cuts, left, prizes);
    const rightSupport = supportOf(cuts, right, prizes);
    const templates = this.#templates[set];
    if (this.#recordsPerRow === 1) {
      this.#writeRecord(templates[leftSupport | rightSupport], cuts, left, right, rows, at);
    } else {
      this.#writeRecord(templates[leftSupport], cuts, left, -1, rows, at);
      this.#writeRecord(templates[rightSupport], cuts, right, -1, rows, at + this.rowInts / 2);
    }
  }

  /** With `second` at -1, the record of the first lottery alone. Offset 0 is the entry that is always 0. */
  #writeRecord(
    sides: readonly Template[],
    cuts: Int32Array,
    first: number,
    second: number,
    rows: Int32Array,
    at: number,
  ): void {
    const size = sideInts(this.packed.terms);
    for (let side = 0; side < sides.length; side++) {
      const { record, reach } = sides[side];
      const weights = this.#weights[side];
      const start = at + side * size;
      for (let k = 0; k < size; k++) rows[start + k] = k < record.length ? record[k].offset : 0;
      for (let term = 0; term < reach.length; term++) {
        const { from, to } = reach[term];
        const own = start + termStart(term);
        rows[own + TERM.firstWeight] = weights[cuts[first + to] - cuts[first + from]];
        rows[own + TERM.secondWeight] = second < 0 ? 0 : weights[cuts[second + to] - cuts[second + from]];
      }
    }
  }
}
