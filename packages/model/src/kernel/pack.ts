import { evaluate, type Machine, VECTOR } from "@certeq/numeric/internal";
import * as z from "zod";
import { type Choices, rowsBySubject } from "../choices.ts";
import type { Pair } from "../lottery.ts";
import type { Model } from "../model.ts";
import { DATUM, type EntryKind, HEADER, type Layout, layoutOf, SECTION, SECTIONS, type TableUse } from "./layout.ts";
import { type Staircase, staircasesOf } from "./steps.ts";

/** Tables of rows in the form that kernels read, for one model. Plain data, for either precision. */
export interface PackedTables {
  readonly use: TableUse;
  /** Terms in each side of a record. Kernels unroll them. */
  readonly terms: number;
  /** Scratch that the largest table needs. */
  readonly scratchVectors: number;
  /** Where each table begins in `ints`. */
  readonly starts: Int32Array;
  readonly ints: Int32Array;
  readonly data: Float64Array;
}

export const packedTablesSchema: z.ZodType<PackedTables> = z.object({
  use: z.enum(["index", "ce"]),
  terms: z.int().min(0).max(1000),
  scratchVectors: z.int().min(0),
  starts: z.instanceof(Int32Array),
  ints: z.instanceof(Int32Array),
  data: z.instanceof(Float64Array),
});

/** A row's index favours the left lottery, or the right one if `swapped`. It counts `halves / 2` times. */
export interface Row {
  readonly pair: number;
  readonly swapped: boolean;
  readonly halves: number;
}

/** A run's factors, each at most 2, are multiplied in single precision. */
const LONGEST_RUN = 100;

/** A distinct probability, context or level, with what can be computed of it from the data alone. */
export interface Entry {
  readonly section: number;
  readonly data: readonly number[];
  readonly context?: Entry;
  /** The last table that used it, and its place in that table's scratch. */
  table: number;
  offset: number;
}

const constant = (offset: number): Entry => ({ section: -1, data: [], table: -1, offset });

/** One side of a record: the context, then four entries a term. */
export type SideRecord = readonly Entry[];

function kept<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** Turns staircases into records, making each distinct entry once for all tables. */
export class Catalogue {
  readonly layout: Layout;
  readonly kinds: readonly EntryKind[];
  readonly zero = constant(0);
  readonly #one: Entry;
  // By side and then by number: keys of text would take most of the time of packing.
  readonly #weights: readonly Map<number, Entry>[];
  readonly #contexts: readonly Map<number, Map<number, Entry>>[];
  readonly #levels = new Map<Entry, Map<number, Entry>>();

  constructor(layout: Layout) {
    this.layout = layout;
    this.kinds = layout.sides.flatMap((side) => SECTIONS.map((name) => side[name]));
    this.#one = constant(layout.constantBytes);
    this.#weights = layout.sides.map(() => new Map());
    this.#contexts = layout.sides.map(() => new Map());
  }

  weight(p: number, side: number): Entry {
    if (p === 0 || p === 1) return p === 0 ? this.zero : this.#one;
    return kept(this.#weights[side], p, () => this.#entry(side * SECTIONS.length, { [DATUM.p.name]: p }));
  }

  record({ lowest, highest, steps }: Staircase, side: number): SideRecord {
    const first = side * SECTIONS.length;
    const bounds = (): Record<string, number> => ({ [DATUM.lowest.name]: lowest, [DATUM.highest.name]: highest });
    const sameLowest = kept(this.#contexts[side], lowest, () => new Map<number, Entry>());
    const context = kept(sameLowest, highest, () => this.#entry(first + 1, bounds()));
    const level = (x: number): Entry => {
      if (x === lowest || x === highest) return x === lowest ? this.zero : this.#one;
      const levels = kept(this.#levels, context, () => new Map<number, Entry>());
      return kept(levels, x, () => this.#entry(first + 2, { ...bounds(), [DATUM.x.name]: x }, context));
    };
    const record = [context];
    for (const step of steps)
      record.push(this.weight(step.first, side), this.weight(step.second, side), level(step.to), level(step.from));
    return record;
  }

  #entry(section: number, values: Record<string, number>, context?: Entry): Entry {
    const data = this.kinds[section].terms.map((term) => evaluate(term, values));
    return { section, data, context, table: -1, offset: 0 };
  }
}

/** Three integers a run of rows that count equally: the rows before it, its length, and its `halves`. */
function runsOf(rows: readonly Row[]): number[] {
  const runs: number[] = [];
  for (const [row, { halves }] of rows.entries()) {
    if (runs.at(-1) === halves && runs[runs.length - 2] < LONGEST_RUN) runs[runs.length - 2]++;
    else runs.push(row, 1, halves);
  }
  return runs;
}

/** Entries that every table holds although no row of it needs them, for rows that are written later. */
export interface Reserve {
  readonly catalogue: Catalogue;
  readonly entries: readonly Entry[];
  readonly terms: number;
}

/** For `use` "ce", each row stands for the left lottery of its pair. Pairs must be clean. */
export function packTables(
  model: Model,
  use: TableUse,
  pairs: readonly Pair[],
  tables: readonly (readonly Row[])[],
  reserve?: Reserve,
): PackedTables {
  const catalogue = reserve?.catalogue ?? new Catalogue(layoutOf(model, use));
  const { layout } = catalogue;
  const known = new Map<number, SideRecord[]>();
  let terms = reserve?.terms ?? 0;
  const recordsOf = ({ pair, swapped }: Row): SideRecord[] => {
    const key = 2 * pair + Number(swapped);
    const { left, right, endowment } = pairs[pair];
    let records = known.get(key);
    if (!records) {
      const [first, second] = swapped ? [right, left] : [left, right];
      const parts =
        use === "ce"
          ? [[first, []]]
          : layout.recordsPerRow === 2
            ? [
                [first, []],
                [second, []],
              ]
            : [[first, second]];
      records = parts.flatMap(([a, b]) =>
        staircasesOf(model, a, b, endowment).map((stairs, side) => catalogue.record(stairs, side)),
      );
      terms = Math.max(terms, ...records.map((record) => (record.length - 1) / 4));
      known.set(key, records);
    }
    return records;
  };
  const tableRecords = tables.map((rows) => rows.flatMap(recordsOf));

  const ints: number[] = [];
  const data: number[] = [];
  let scratchBytes = 0;
  const starts = tableRecords.map((records, table) => {
    const sections = catalogue.kinds.map((): Entry[] => []);
    for (const record of [reserve?.entries ?? [], ...records]) {
      for (const entry of record) {
        if (entry.section >= 0 && entry.table !== table) sections[entry.section].push(entry);
        entry.table = table;
      }
    }
    const start = ints.length;
    const bytesSoFar = (): number => 4 * (ints.length - start);
    ints.push(...new Array<number>(HEADER.sections + SECTION.size * sections.length).fill(0));
    let offset = 2 * layout.constantBytes;
    for (const [section, entries] of sections.entries()) {
      const header = start + HEADER.sections + SECTION.size * section;
      ints[header + SECTION.count] = entries.length;
      ints[header + SECTION.data] = data.length;
      ints[header + SECTION.scratch] = offset;
      ints[header + SECTION.links] = bytesSoFar();
      for (const entry of entries) {
        entry.offset = offset;
        offset += catalogue.kinds[section].bytes;
        data.push(...entry.data);
        if (entry.context) ints.push(entry.context.offset);
      }
    }
    scratchBytes = Math.max(scratchBytes, offset);
    const runs = runsOf(tables[table]);
    ints[start + HEADER.runCount] = runs.length / 3;
    ints[start + HEADER.runs] = bytesSoFar();
    for (const value of runs) ints.push(value);
    ints[start + HEADER.rowCount] = tables[table].length;
    ints[start + HEADER.rows] = bytesSoFar();
    for (const record of records) for (let k = 0; k <= 4 * terms; k++) ints.push((record[k] ?? catalogue.zero).offset);
    return start;
  });
  return {
    use,
    terms,
    scratchVectors: scratchBytes / VECTOR,
    starts: Int32Array.from(starts),
    ints: Int32Array.from(ints),
    data: Float64Array.from(data),
  };
}

/** One table with one row for each pair, in order, as if the left lottery were chosen once. */
export function packBattery(
  model: Model,
  pairs: readonly Pair[],
  use: TableUse = "index",
  reserve?: Reserve,
): PackedTables {
  return packTables(model, use, pairs, [pairs.map((_, pair) => ({ pair, swapped: false, halves: 2 }))], reserve);
}

/** Equal choices among the given rows become one, and the result does not depend on their order. */
export function pooledRows({ pair, choseLeft }: Choices, rows: readonly number[]): Row[] {
  const halves = new Map<number, number>();
  const count = (key: number, share: number): void => {
    if (share > 0) halves.set(key, (halves.get(key) ?? 0) + 2 * share);
  };
  for (const row of rows) {
    count(2 * pair[row], choseLeft[row]);
    count(2 * pair[row] + 1, 1 - choseLeft[row]);
  }
  return [...halves]
    .sort((a, b) => a[1] - b[1] || a[0] - b[0])
    .map(([key, halves]) => ({ pair: key >> 1, swapped: key % 2 === 1, halves }));
}

/** One table for each subject. */
export function packChoices(model: Model, choices: Choices): PackedTables {
  return packTables(
    model,
    "index",
    choices.pairs,
    rowsBySubject(choices).map((rows) => pooledRows(choices, rows)),
  );
}

/** Copies the tables into a machine, and gives their addresses. */
export function placeTables(machine: Machine, { starts, ints, data }: PackedTables): number[] {
  const dataAddress = machine.putFloats(data);
  const address = machine.putInts(ints);
  const placed = machine.ints(address, ints.length);
  for (const start of starts) placed[start + HEADER.data] = dataAddress;
  return Array.from(starts, (start) => address + 4 * start);
}
