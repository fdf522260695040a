// A fit's estimates as tables. The report and the command's summary both show these.
import {
  type Effect,
  type Estimate,
  populationEstimates,
  type Share,
  type Summarised,
  type TypicalValue,
} from "@certeq/sampler/internal";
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
      ...INTERVAL,
      ["90% of subjects", (row) => row.subjects?.map(formatNumber).join(" to ") ?? "all the same"],
    ],
  };
}

export function effectTable(fit: Summarised): TableContent<Effect> {
  return {
    rows: populationEstimates(fit).effects,
    columns: [
      ["Covariate", (row) => row.term],
      ["Changes", (row) => (row.percent ? `${row.parameter}, in percent` : row.parameter)],
      ["By", (row) => row.median],
      ...INTERVAL,
      ["P(rise)", (row) => row.probabilityPositive],
    ],
  };
}

export function shareTable(fit: Summarised): TableContent<Share> {
  return {
    rows: populationEstimates(fit).shares,
    columns: [["Group", (row) => row.group], ["Share", (row) => row.median], ...INTERVAL],
  };
}
