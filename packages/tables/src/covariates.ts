import {
  type Attribute,
  type Attributes,
  attributeOf,
  type Choices,
  type Covariates,
  withAttributes,
} from "@certeq/model/internal";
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
  /** The names of those that vary within a subject. Their values are among the choices' attributes. */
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

/** A column's values on the given rows. Each distinct cell is converted once. */
function attributeFrom(source: Source, column: Column, rows: Int32Array): Attribute {
  const cells = attributeOf(rows.map((row) => column.codes[row]));
  const { values, codes } = attributeOf(valuesOf(source, column, Int32Array.from(cells.values as number[])));
  return { values, codes: cells.codes.map((code) => codes[code]) };
}

/** Experiments' software writes dozens of columns of times, which are worth converting only if they are asked for. */
function whenNeeded(make: () => Attribute): Attribute {
  let made: Attribute | undefined;
  const attribute = (): Attribute => {
    made ??= make();
    return made;
  };
  return {
    get values() {
      return attribute().values;
    },
    get codes() {
      return attribute().codes;
    },
  };
}

/** These say which question an answer is to, so they are kept even where a reader has used them. */
const QUESTION_IDS = ["question", "period"];

export function readOtherColumns(
  source: Source,
  rows: Int32Array,
  subject: Int32Array,
  subjects: number,
): OtherColumns & { attributes?: Attributes } {
  const covariates: [string, Cell[]][] = [];
  const varying: string[] = [];
  const attributes: [string, Attribute][] = [];
  const flawed: [string, string][] = [];
  const taken = new Set(["sid"]);
  for (const column of source.table.columns) {
    const isUsed = source.used.has(column);
    if (isUsed && !QUESTION_IDS.includes(nameKey(column.name))) continue;
    let name = column.name;
    for (let copy = 2; taken.has(name); copy++) name = `${column.name}_${copy}`;
    taken.add(name);
    const codes = isUsed ? undefined : codesBySubject(column, rows, subject, subjects);
    const error = firstError(column, rows);
    if (error) flawed.push([name, error]);
    else if (codes) covariates.push([name, valuesOf(source, column, codes)]);
    else attributes.push([name, whenNeeded(() => attributeFrom(source, column, rows))]);
    if (!error && !codes && !isUsed) varying.push(name);
  }
  return {
    covariates: Object.fromEntries(covariates),
    varying,
    ...withAttributes(attributes),
    ...(flawed.length > 0 && { flawed: Object.fromEntries(flawed) }),
  };
}

type NamedColumns = Omit<OtherColumns, "varying"> & { readonly choices?: Choices };

/**
 * Those of the named columns that have one value a subject, under the names as asked for. The others are among the
 * choices' attributes. Refuses a column that is absent.
 */
export function pickCovariates(data: NamedColumns, names: readonly string[]): Covariates {
  const { covariates, flawed = {} } = data;
  const all = otherNames(data);
  const matched = names.map((name) => (all.includes(name) ? name : all.find((own) => nameKey(own) === nameKey(name))));
  const faults = matched.flatMap((own, i) => {
    if (own === undefined)
      return `There is no covariate ${quote(names[i])}. The other columns are: ${list(all) || "none"}.`;
    return Object.hasOwn(flawed, own) ? flawed[own] : [];
  });
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  return Object.fromEntries(
    (matched as string[]).flatMap((own, i) => (Object.hasOwn(covariates, own) ? [[names[i], covariates[own]]] : [])),
  );
}

/** Every column that a covariate could name. */
export const otherNames = (data: NamedColumns): string[] =>
  [data.covariates, data.choices?.attributes, data.flawed].flatMap((columns = {}) => Object.keys(columns));
