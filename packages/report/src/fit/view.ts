import type { Parameter } from "@certeq/model/internal";
import type { ColumnSummary, SummaryRow } from "@certeq/sampler/internal";
import type { Cell } from "../format.ts";

export function axisLabel({ name, symbol, meaning }: Parameter): string {
  if (name !== symbol) return `${name} (${symbol} in losses)`;
  return name === "loss_aversion" ? "Loss aversion" : `${name} (${meaning})`;
}

/** R-hat needs more decimals than a table gives numbers, and a sample size needs none. */
export function diagnosticCell(row: SummaryRow, statistic: keyof ColumnSummary): Cell {
  const value = row[statistic];
  if (statistic === "rhat" && Number.isFinite(value)) return value.toFixed(3);
  return statistic.startsWith("ess") ? Math.floor(value) : value;
}
