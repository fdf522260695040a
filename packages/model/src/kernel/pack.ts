import { type Machine, VECTOR } from "@certeq/numeric/internal";
import * as z from "zod";
import type { Model } from "../model.ts";
import { checkNoise } from "../model-for.ts";
import {
  type Comparison,
  comparisonsOf,
  isPair,
  QUESTION_KINDS,
  type Question,
  type QuestionKind,
} from "../question.ts";
import { Catalogue, type Entry, type SideRecord, termCount } from "./catalogue.ts";
import {
  HEADER,
  INT_BYTES,
  layoutOf,
  runsStart,
  SECTION,
  sectionStart,
  sideInts,
  sumsInRow,
  type TableUse,
} from "./layout.ts";
import { type CountedAnswer, runsOf, writeRun } from "./runs.ts";
import { staircasesOf } from "./steps.ts";

/** Tables of answers in the form that kernels read, for one model. A row is one comparison of lotteries. Plain data, for either precision. */
export interface PackedTables {
  readonly use: TableUse;
  /** The room for terms in each side of a record. */
  readonly terms: number;
  /** The kinds of question, and whether any answer is a pair of bounds. Kernels have code for these alone. */
  readonly kinds: readonly QuestionKind[];
  readonly hasBounds: boolean;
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
  kinds: z.array(z.enum(QUESTION_KINDS)),
  hasBounds: z.boolean(),
  scratchVectors: z.int().min(0),
  starts: z.instanceof(Int32Array),
  ints: z.instanceof(Int32Array),
  data: z.instanceof(Float64Array),
});

/** Entries that every table holds although no row of it needs them, for rows that are written later. */
export interface Reserve {
  readonly catalogue: Catalogue;
  readonly entries: readonly Entry[];
  readonly terms: number;
}

/** The records of a comparison's row. */
function recordsOf(model: Model, catalogue: Catalogue, comparison: Comparison): SideRecord[] {
  return catalogue.layout.records.flatMap(([first, second]) => {
    // A valuation has no second lottery, and repeats its first to fill the row.
    const left = comparison[first].length > 0 ? comparison[first] : comparison.left;
    const own = second ? comparison : { left, right: [], endowment: comparison.endowment };
    return staircasesOf(model, own).map((stairs, side) => catalogue.record(stairs, side));
  });
}

/** For `use` "ce", the questions are pairs, and each row stands for the left lottery. Questions must be clean. */
export function packTables(
  model: Model,
  use: TableUse,
  questions: readonly Question[],
  tables: readonly (readonly CountedAnswer[])[],
  reserve?: Reserve,
): PackedTables {
  const catalogue = reserve?.catalogue ?? new Catalogue(layoutOf(model, use));
  const { layout } = catalogue;
  const known = new Map<number, SideRecord[]>();
  let terms = reserve?.terms ?? 0;
  const recordsOfAnswer = ({ question, answer }: CountedAnswer): SideRecord[] => {
    const asked = questions[question];
    // A pair's row has the chosen lottery first.
    const isSwapped = answer === 0 && isPair(asked);
    const key = 2 * question + Number(isSwapped);
    let records = known.get(key);
    if (!records) {
      if (use === "index") checkNoise(model, asked);
      const shown = isSwapped ? { left: asked.right, right: asked.left, endowment: asked.endowment } : asked;
      records = comparisonsOf(shown).flatMap((comparison) => recordsOf(model, catalogue, comparison));
      terms = Math.max(terms, ...records.map(termCount));
      known.set(key, records);
    }
    return records;
  };
  const tableRecords = tables.map((answers) => answers.flatMap(recordsOfAnswer));

  const kinds = new Set<QuestionKind>();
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
    const runs = runsOf(model, questions, tables[table]);
    for (const kind of QUESTION_KINDS) {
      const own = runs.filter((run) => run.kind === kind);
      ints[start + runsStart(kind)] = own.length;
      ints[start + runsStart(kind) + 1] = bytesSoFar();
      for (const run of own) writeRun(run, ints, data);
      if (own.length > 0) kinds.add(kind);
    }
    // A likelihood keeps each row's sums and each answer's odds for one run at a time. Other tables are read row by row.
    const longest = use === "ce" || reserve ? 0 : runs.reduce((most, { length }) => Math.max(most, length + 1), 0);
    const work = longest * (sumsInRow(layout) + 1);
    scratchBytes = Math.max(scratchBytes, offset + work * layout.constantBytes);
    ints[start + HEADER.work] = offset;
    ints[start + HEADER.rowCount] = records.length / (layout.records.length * layout.sides.length);
    ints[start + HEADER.rows] = bytesSoFar();
    // A short record is padded, so that all rows have one size.
    for (const record of records) for (let k = 0; k < size; k++) ints.push((record[k] ?? catalogue.zero).offset);
    return start;
  });
  return {
    use,
    terms,
    kinds: QUESTION_KINDS.filter((kind) => kinds.has(kind)),
    hasBounds: tables.some((answers) => answers.some(({ otherBound }) => otherBound !== undefined)),
    scratchVectors: scratchBytes / VECTOR,
    starts: Int32Array.from(starts),
    ints: new Int32Array(ints),
    data: new Float64Array(data),
  };
}

/** Stands for questions whose answers do not matter, or come with each lane. A pair then has its left lottery first. */
export const answeredOnce = (positions: readonly number[]): CountedAnswer[] =>
  positions.map((question) => ({ question, answer: 1, halves: 2 }));

/** One table of all the questions, in order. */
export function packBattery(
  model: Model,
  questions: readonly Question[],
  use: TableUse = "index",
  reserve?: Reserve,
): PackedTables {
  return packTables(model, use, questions, [answeredOnce([...questions.keys()])], reserve);
}

/** Whether a table has a valuation, so that its likelihood may be a density and rise above 1. */
export const hasValuations = ({ starts, ints }: PackedTables, table: number): boolean =>
  ints[starts[table] + runsStart("valuation")] > 0;

/** So many neighbouring tables, from `first` on. */
export function someTables(packed: PackedTables, first: number, count: number): PackedTables {
  const { starts, ints } = packed;
  return {
    ...packed,
    starts: starts.slice(first, first + count).map((start) => start - starts[first]),
    ints: ints.slice(starts[first], starts[first + count]),
  };
}

/** Copies the tables into a machine, and gives their addresses. */
export function placeTables(machine: Machine, { starts, ints, data }: PackedTables): number[] {
  const dataAddress = machine.putFloats(data);
  const address = machine.putInts(ints);
  const placed = machine.ints(address, ints.length);
  for (const start of starts) placed[start + HEADER.data] = dataAddress;
  return Array.from(starts, (start) => address + INT_BYTES * start);
}
