import type { Covariates } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { list, quote } from "./faults.ts";
import type { Source } from "./layout/source.ts";
import { isMissing } from "./numbers.ts";
import { spreadsheetError } from "./spreadsheet-errors.ts";
import { type Cell, type Column, nameKey } from "./table.ts";

/** The columns that a table has beside its choices. */
export interface OtherColumns {
  /** Those with one value a subject. */
  readonly covariates: Covariates;
  /** The names of those that vary within a subject. */
  readonly varying: readonly string[];
  /** Those that hold a spreadsheet's error, each with the message for whoever asks for it. */
  readonly flawed?: Readonly<Record<string, string>>;
}

/** Labels where every value has one, else numbers where every value is one, else text. */
function valuesOf(source: Source, column: Column, codes: Int32Array): Cell[] {
  const cells = Array.from(codes, (code) => (code < 0 || isMissing(column.cells[code]) ? null : column.cells[code]));
  const labels = cells.map((cell) => (cell === null ? null : column.labels?.get(cell)));
  if (labels.every((label) => label !== undefined)) return labels;
  const parsed = source.parse(column);
  const numbers = cells.map((cell, i) => (cell === null ? null : parsed[codes[i]]));
  if (numbers.every((number) => typeof number !== "string")) return numbers;
  return cells.map((cell) => (cell === null ? null : String(cell).normalize("NFC")));
}

/** Each subject's one code in the column, -1 where they have none. A value given on only some of their rows counts. */
function codesBySubject(
  column: Column,
  rows: Int32Array,
  subject: Int32Array,
  subjects: number,
): Int32Array | undefined {
  const own = new Int32Array(subjects).fill(-1);
  const { cells, codes } = column;
  for (let i = 0; i < rows.length; i++) {
    const [code, earlier] = [codes[rows[i]], own[subject[i]]];
    if (code === earlier || isMissing(cells[code])) continue;
    if (earlier >= 0 && cells[earlier] !== cells[code]) return undefined;
    own[subject[i]] = code;
  }
  return own;
}

function firstError(column: Column, rows: Int32Array): string | undefined {
  if (!column.cells.some(spreadsheetError)) return undefined;
  const errors = column.cells.map(spreadsheetError);
  const row = rows.find((own) => errors[column.codes[own]] !== undefined);
  return row === undefined ? undefined : `${column.locate(row)}: ${errors[column.codes[row]]}.`;
}

export function readOtherColumns(
  source: Source,
  rows: Int32Array,
  subject: Int32Array,
  subjects: number,
): OtherColumns {
  const covariates: [string, Cell[]][] = [];
  const varying: string[] = [];
  const flawed: [string, string][] = [];
  const taken = new Set(["sid"]);
  for (const column of source.table.columns) {
    if (source.used.has(column)) continue;
    let name = column.name;
    for (let copy = 2; taken.has(name); copy++) name = `${column.name}_${copy}`;
    taken.add(name);
    const codes = codesBySubject(column, rows, subject, subjects);
    const error = firstError(column, rows);
    if (error) flawed.push([name, error]);
    else if (codes) covariates.push([name, valuesOf(source, column, codes)]);
    else varying.push(name);
  }
  return {
    covariates: Object.fromEntries(covariates),
    varying,
    ...(flawed.length > 0 && { flawed: Object.fromEntries(flawed) }),
  };
}

/** The named covariates, under the names as asked for. Refuses one that is absent or varies within a subject. */
export function pickCovariates(
  { covariates, varying, flawed = {} }: OtherColumns,
  names: readonly string[],
): Covariates {
  const available = Object.keys(covariates);
  const all = [...available, ...varying, ...Object.keys(flawed)];
  const matched = names.map((name) => (all.includes(name) ? name : all.find((own) => nameKey(own) === nameKey(name))));
  const faults = matched.flatMap((own, i) => {
    if (own === undefined) {
      return `There is no covariate ${quote(names[i])}. Columns with one value a subject: ${list(available) || "none"}.`;
    }
    if (Object.hasOwn(flawed, own)) return flawed[own];
    return varying.includes(own) ? `${quote(own)} varies within a subject. A covariate needs one value a subject.` : [];
  });
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  return Object.fromEntries(names.map((name, i) => [name, covariates[matched[i] as string]]));
}
