// A fit's estimates as tables. The report and the command's summary both show these.
import {
  DEFAULT_LEVEL,
  type Estimate,
  populationEstimates,
  type Share,
  type Summarised,
  type TypicalValue,
} from "@certeq/sampler/internal";
import { intervalColumns } from "../effect-tables.ts";
import { formatNumber, type TableContent } from "../format.ts";

const INTERVAL = [
  ["5%", ({ q5 }: Estimate) => q5],
  ["95%", ({ q95 }: Estimate) => q95],
] as const;

export function typicalTable(fit: Summarised): TableContent<TypicalValue> {
  return {
    rows: populationEstimates(fit).typical,
    columns: [
      ...(fit.structure.components > 1 ? [["Component", (row: TypicalValue) => String(row.component)] as const] : []),
      ["Parameter", (row) => row.parameter],
      ["Meaning", (row) => row.meaning],
      ["Typical", (row) => row.median],
      ...intervalColumns(fit.level ?? DEFAULT_LEVEL),
      ["90% of subjects", (row) => row.subjects?.map(formatNumber).join(" to ") ?? "all the same"],
    ],
  };
}

export function shareTable(fit: Summarised): TableContent<Share> {
  return {
    rows: populationEstimates(fit).shares,
    columns: [["Group", (row) => row.group], ["Share", (row) => row.median], ...INTERVAL],
  };
}
