import type { Marks, Parameter } from "@certeq/model/internal";
import type { ColumnSummary, SummaryRow } from "@certeq/sampler/internal";
import type { Cell } from "../format.ts";
import { markedLabel } from "../marked.ts";

export function axisLabel({ name, symbol, meaning }: Parameter, marks?: Marks): string {
  const plain = name === "loss_aversion" ? "Loss aversion" : `${name} (${meaning})`;
  return markedLabel(marks, name, name === symbol ? plain : `${name} (${symbol} in losses)`);
}

/** R-hat needs more decimals than a table gives numbers, and a sample size needs none. */
export function diagnosticCell(row: SummaryRow, statistic: keyof ColumnSummary): Cell {
  const value = row[statistic];
  if (statistic === "rhat" && Number.isFinite(value)) return value.toFixed(3);
  return statistic.startsWith("ess") ? Math.floor(value) : value;
}
