import { type Machine, VECTOR } from "@certeq/numeric/internal";
import * as z from "zod";
import { type Choices, rowsBySubject } from "../choices.ts";
import type { Pair } from "../lottery.ts";
import type { Model } from "../model.ts";
import { Catalogue, type Entry, type SideRecord, termCount } from "./catalogue.ts";
import { HEADER, INT_BYTES, layoutOf, RUN, SECTION, sectionStart, sideInts, type TableUse } from "./layout.ts";
import { staircasesOf } from "./steps.ts";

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

interface Run {
  readonly skipped: number;
  length: number;
  readonly halves: number;
}

/** Neighbouring rows that count equally. */
function runsOf(rows: readonly Row[]): Run[] {
  const runs: Run[] = [];
  for (const [row, { halves }] of rows.entries()) {
    const last = runs.at(-1);
    if (last?.halves === halves && last.length < LONGEST_RUN) last.length++;
    else runs.push({ skipped: row, length: 1, halves });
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
      const shown = swapped ? { left: right, right: left } : { left, right };
      records = layout.records.flatMap(([first, second]) =>
        staircasesOf(model, shown[first], second ? shown[second] : [], endowment).map((stairs, side) =>
          catalogue.record(stairs, side),
        ),
      );
      terms = Math.max(terms, ...records.map(termCount));
      known.set(key, records);
    }
    return records;
  };
  const tableRecords = tables.map((rows) => rows.flatMap(recordsOf));

  const ints: number[] = [];
  const data: number[] = [];
  const size = sideInts(terms);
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
    const bytesSoFar = (): number => INT_BYTES * (ints.length - start);
    ints.push(...new Array<number>(sectionStart(sections.length)).fill(0));
    let offset = 2 * layout.constantBytes;
    for (const [section, entries] of sections.entries()) {
      const header = start + sectionStart(section);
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
    ints[start + HEADER.runCount] = runs.length;
    ints[start + HEADER.runs] = bytesSoFar();
    for (const { skipped, length, halves } of runs) {
      const run = ints.length;
      ints[run + RUN.skipped] = skipped;
      ints[run + RUN.length] = length;
      ints[run + RUN.halves] = halves;
    }
    ints[start + HEADER.rowCount] = tables[table].length;
    ints[start + HEADER.rows] = bytesSoFar();
    // A short record is padded with terms that are 0.
    for (const record of records) for (let k = 0; k < size; k++) ints.push((record[k] ?? catalogue.zero).offset);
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
  return Array.from(starts, (start) => address + INT_BYTES * start);
}
