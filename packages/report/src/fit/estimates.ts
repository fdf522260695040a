// A fit's estimates as tables. The report and the command's summary both show these.
import { isDetermined, VARIABLE } from "@certeq/model/internal";
import {
  DEFAULT_LEVEL,
  type Estimate,
  ownValues,
  populationEstimates,
  type Share,
  type Summarised,
  type TypicalValue,
} from "@certeq/sampler/internal";
import { intervalColumns } from "../effects/tables.ts";
import { type Cell, formatNumber, type TableContent } from "../format.ts";
import { NOT_DETERMINED, withNotes } from "../marked.ts";
import { printNumber } from "../print/numbers.ts";
import { symbolCell } from "../symbols.ts";

const INTERVAL = [
  ["5%", ({ q5 }: Estimate) => q5],
  ["95%", ({ q95 }: Estimate) => q95],
] as const;

/** The typical subject. Of a single subject, whose population is mostly the prior, their own estimates. */
export function typicalTable(fit: Summarised): TableContent<Omit<TypicalValue, "component"> & { component?: number }> {
  const isAlone = fit.subjects.length === 1;
  const table: ReturnType<typeof typicalTable> = {
    rows: isAlone ? ownValues(fit, fit.subjects[0]) : populationEstimates(fit).typical,
    columns: [
      ["Parameter", (row) => symbolCell(row.parameter)],
      ["Meaning", (row) => row.meaning],
      [isAlone ? `Subject ${fit.subjects[0]}` : "Typical", (row) => row.median],
      ...intervalColumns(fit.level ?? DEFAULT_LEVEL),
    ],
  };
  const columns: typeof table.columns = [
    ["Component", (row) => String(row.component)],
    ...table.columns,
    ["90% of subjects", (row) => describeSpread(fit, row)],
  ];
  const shown = isAlone ? table.columns : columns.slice(fit.structure.components > 1 ? 0 : 1);
  return withNotes({ ...table, columns: shown }, (row) => row.determined);
}

function describeSpread({ checks, structure }: Summarised, row: Partial<TypicalValue>): Cell {
  const { subjects, parameter = "", component = 1 } = row;
  if (!subjects) return "all the same";
  const isKnown = !row.determined || isDetermined(checks, VARIABLE.sd(structure, parameter, component - 1));
  const [value, label] = [formatNumber, printNumber].map(
    (format) => subjects.map(format).join(" to ") + (isKnown ? "" : ` (${NOT_DETERMINED})`),
  );
  return { value, label };
}

export function shareTable(fit: Summarised): TableContent<Share> {
  const table: TableContent<Share> = {
    rows: populationEstimates(fit).shares,
    columns: [["Group", (row) => row.group], ["Share", (row) => row.median], ...INTERVAL],
  };
  return withNotes(table, (row) => isDetermined(fit.checks, row.variable));
}
