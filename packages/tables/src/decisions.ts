import { type Attributes, type Covariates, type Offer, withAttributes } from "@certeq/model/internal";
import { keptRows, type LeftOut, leftOutOf, type Meaning, meaningsOfCells, NO, YES } from "./answers.ts";
import { type ChoiceData, choiceDataFrom } from "./choices.ts";
import { readOtherColumns } from "./covariates.ts";
import { readSubjects } from "./ids.ts";
import { openSource, type Paths, type TableOptions } from "./layout/open.ts";
import { INSURANCE_FIELDS, INSURANCE_TERMS } from "./layout/schema.ts";
import type { Source } from "./layout/source.ts";
import { isMissing } from "./numbers.ts";
import { cellAt, everyRow, nameKey, rowsWhere } from "./table.ts";

/** An optional term is absent where the file has no such column, or the cell is empty. */
export interface OfferRow extends Offer {
  /** The row in the file. */
  readonly line: number;
}

export interface InsuranceRow extends OfferRow {
  readonly sid: string;
  readonly period: number;
  readonly bought: boolean;
}

interface Described {
  /** Every other column, row by row. They may name the occasion of each decision. */
  readonly attributes?: Attributes;
}

/** A column with one value a subject counts too: all their decisions may come from one occasion. */
const described = (subject: Int32Array, covariates: Covariates, attributes: Attributes = {}): Described =>
  withAttributes([
    ...Object.entries(covariates).map(([name, values]) => [name, { values, codes: subject }] as const),
    ...Object.entries(attributes),
  ]);

export interface InsuranceData extends Described {
  readonly rows: readonly InsuranceRow[];
  readonly leftOut: LeftOut;
}

export type DecisionData =
  ({ readonly kind: "insurance" } & InsuranceData) | ({ readonly kind: "lotteries" } & ChoiceData & Described);

export function holdsInsurance({ layout, table }: Source): boolean {
  const names = [...Object.keys(layout.columns ?? {}), ...table.columns.map(({ name }) => name)].map(nameKey);
  const has = (name: string): boolean => names.includes(nameKey(name));
  return !has("prize1L") && !has("prize1") && ["premium", "lossProb", "bought"].some(has);
}

function offerReader(source: Source): (row: number) => OfferRow {
  const [lossProb, ...amounts] = source.require(["lossProb", "endowment", "loss", "premium"]);
  const [endowmentAt, lossAt, premiumAt] = amounts.map((of) => source.numbers(of));
  const lossProbAt = source.probabilities(lossProb);
  const terms = INSURANCE_TERMS.flatMap((name) => {
    const column = source.optional(name);
    if (!column) return [];
    const at = name === "deductible" ? source.numbers(column) : source.probabilities(column);
    return [{ name, column, at }];
  });
  return (row) => {
    const offer: OfferRow = {
      endowment: endowmentAt(row),
      loss: lossAt(row),
      lossProb: lossProbAt(row),
      premium: premiumAt(row),
      line: source.table.lines[row],
    };
    for (const { name, column, at } of terms) {
      if (!isMissing(cellAt(column, row))) Object.assign(offer, { [name]: at(row) });
    }
    return offer;
  };
}

export function insuranceFrom(source: Source): InsuranceData {
  const [sid, period, , , , , bought] = source.require(INSURANCE_FIELDS);
  const meanings: Meaning[] = [
    ["bought", 1, source.layout.bought ?? [...YES, "buy", "bought"]],
    ["declined", 0, source.layout.declined ?? [...NO, "decline", "declined"]],
    ["indifferent", 0.5, source.layout.indifferent],
  ];
  const kept = keptRows(source, bought, meaningsOfCells(source, bought, meanings), everyRow(source.table), true);
  const [{ rows, answer }, leftOut] = [kept, leftOutOf(source, sid, kept)];
  source.requireMatched(rows);
  const { ids, subject } = readSubjects(source, sid, rows, period);
  const [periodAt, offerAt] = [source.numbers(period), offerReader(source)];
  const decisions = Array.from(rows, (row, i) => ({
    sid: ids[subject[i]],
    period: periodAt(row),
    bought: answer[i] === 1,
    ...offerAt(row),
  }));
  source.faults.throwIfAny();
  const { covariates, attributes } = readOtherColumns(source, rows, subject, ids.length);
  return { rows: decisions, leftOut, ...described(subject, covariates, attributes) };
}

/** Reads the decisions to be judged: insurance offers, or any lottery choices. Rows keep the file's order. */
export async function readDecisions(paths: Paths, options: TableOptions = {}): Promise<DecisionData> {
  const source = await openSource(paths, options);
  if (holdsInsurance(source)) return { kind: "insurance", ...insuranceFrom(source) };
  const data = choiceDataFrom(source, options);
  return { kind: "lotteries", ...data, ...described(data.choices.subject, data.covariates, data.choices.attributes) };
}

export function offersFrom(source: Source): OfferRow[] {
  const offerAt = offerReader(source);
  const rows = rowsWhere(source.table.lines.length, () => true);
  source.requireMatched(rows);
  const offers = Array.from(rows, (row) => offerAt(row));
  source.faults.throwIfAny();
  return offers;
}

/** Reads one insurance offer a row. Any columns that say who bought are ignored. */
export async function readOffers(file: string, options: TableOptions = {}): Promise<OfferRow[]> {
  return offersFrom(await openSource(file, options));
}
