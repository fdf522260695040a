// What every table of people's decisions has: who answered, what they answered, and the rows that give no answer.
import { InputError } from "@certeq/task";
import { list, quote } from "./faults.ts";
import { matchCodes } from "./layout/codes.ts";
import type { Codes } from "./layout/schema.ts";
import type { Source } from "./layout/source.ts";
import { count } from "./limits.ts";
import { isMissing } from "./numbers.ts";
import { spreadsheetError } from "./spreadsheet-errors.ts";
import { type Column, cellAt, rowsWhere } from "./table.ts";

/** Counts of the rows that were not used. */
export interface LeftOut {
  readonly unanswered: number;
  readonly indifferent: number;
  /** Not kept by the layout's `where`. */
  readonly filtered: number;
  /** Units above the data, and totals or text below it. */
  readonly notes: number;
  /** Not rows, but the subjects whose every row was unanswered or indifferent. */
  readonly subjects: number;
  /** Files that lie beside those read and are of their kind, if there are any. */
  readonly files?: readonly string[];
}

/** A sentence for the terminal and the report, unless every row counted in full. */
export function describeLeftOut({ leftOut, halved = 0 }: { leftOut: LeftOut; halved?: number }): string | undefined {
  const parts = [
    leftOut.unanswered > 0 && count(leftOut.unanswered, "unanswered row"),
    leftOut.indifferent > 0 && count(leftOut.indifferent, "indifferent row"),
    leftOut.filtered > 0 && `${count(leftOut.filtered, "row")} outside the layout's where`,
    leftOut.notes > 0 && `${count(leftOut.notes, "row")} of units, totals or notes`,
  ].filter(Boolean);
  const sentences = [
    parts.length > 0 && `Left out: ${parts.join(", ")}.`,
    leftOut.subjects > 0 && `That leaves out ${count(leftOut.subjects, "subject")} with no other answer.`,
    leftOut.files && `Passed over ${count(leftOut.files.length, "other file")}: ${list(leftOut.files, 3)}.`,
    halved > 0 && `${count(halved, "indifferent row")} counted as half a choice each way.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

export const YES = [1, "true", "yes", "y"];
export const NO = [0, "false", "no", "n"];

/** The answer that a set of codes stands for, and its name in a layout. */
export type Meaning = readonly [name: string, answer: number, codes: Codes | undefined];

interface Answers {
  readonly rows: Int32Array;
  /** For each of `rows`: 1, 0, or 0.5 for indifference. */
  readonly answers: Float32Array;
  readonly leftOut: LeftOut;
}

export function readAnswers(
  source: Source,
  [sid, column]: readonly [sid: Column, answer: Column],
  meanings: readonly Meaning[],
  keepHalves: boolean,
): Answers {
  const all: Meaning[] = [...meanings, ["unanswered", Number.NaN, source.layout.unanswered]];
  const matches = all.map(([, , codes]) => matchCodes(column, codes));
  const byCell = column.cells.map((cell, code) => {
    const found = all.filter((_, i) => matches[i][code]);
    if (found.length > 1) {
      throw new InputError(`${source.layoutName}: ${quote(cell)} is a code of both ${found[0][0]} and ${found[1][0]}.`);
    }
    return found[0]?.[1] ?? (isMissing(cell) ? Number.NaN : undefined);
  });
  const legend = meanings
    .flatMap(([name, , codes]) => (codes === undefined ? [] : [`${list([String([codes].flat()[0])])} (${name})`]))
    .join(" or ");
  const { lines, short, notes, passedOver: files = [] } = source.table;
  const leftOut = {
    unanswered: 0,
    indifferent: 0,
    filtered: source.filtered,
    notes,
    subjects: 0,
    ...(files.length > 0 && { files }),
  };
  const rows = rowsWhere(column.codes.length, (row) => {
    const answer = byCell[column.codes[row]];
    if (answer === undefined) {
      const cell = cellAt(column, row);
      const remedy = "Correct it, leave it empty if unanswered, or give its meaning in a `layout` file";
      source.fault(column, row, spreadsheetError(cell) ?? `${quote(cell)} is not ${legend}. ${remedy}`);
    } else if (column.codes[row] === column.absent) {
      source.fault(
        column,
        row,
        "the header above this row has no such column. Name it as the other headers do, or leave these rows out",
      );
    } else if (Number.isNaN(answer) && short?.[row]) {
      source.fault(column, row, "the row has fewer cells than the header, and no answer. Complete it, or remove it");
    } else if (Number.isNaN(answer)) leftOut.unanswered++;
    else if (answer === 0.5 && !keepHalves) leftOut.indifferent++;
    else return true;
    return answer === undefined;
  });
  if (rows.length === 0) {
    source.faults.throwIfAny();
    throw new InputError(
      `${source.table.file} has no answer in column ${quote(column.name)}. ${describeLeftOut({ leftOut })}`,
    );
  }
  if (rows.length < lines.length) {
    const idsIn = (codes: Int32Array): number =>
      new Set([...new Set(codes)].map((code) => sid.cells[code]).filter((cell) => !isMissing(cell))).size;
    leftOut.subjects = idsIn(sid.codes) - idsIn(rows.map((row) => sid.codes[row]));
  }
  return { rows, answers: new Float32Array(rows).map((_, i) => byCell[column.codes[rows[i]]] ?? 0), leftOut };
}
