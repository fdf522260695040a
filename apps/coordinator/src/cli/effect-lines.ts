import type { EffectEstimates } from "@certeq/model/internal";
import { derivedTable, describeUndefined, effectTable, groupTable } from "@certeq/report/internal";
import { textTableOf } from "./text.ts";

/** The tables that have rows, each followed by an empty line. */
export const paragraphs = (tables: readonly (readonly string[])[]): string[] =>
  tables.filter((lines) => lines.length > 1).flatMap((lines) => [...lines, ""]);

/** Derived quantities, effects and groups, as the summaries of `fit` and `mle` print them. */
export const effectLines = (estimates: EffectEstimates): string[] => [
  ...paragraphs([
    textTableOf(derivedTable(estimates)),
    textTableOf(effectTable(estimates)),
    textTableOf(groupTable(estimates)),
  ]),
  ...describeUndefined(estimates),
];
