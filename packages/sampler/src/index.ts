export { segmentsOf } from "./diagnostics/autocovariance.ts";
export { type ColumnSummary, essMean, SUMMARY_STATISTICS, summariseColumn } from "./diagnostics/summarise-column.ts";
export { type SummaryRow, summariseDraws, summariseTask } from "./diagnostics/summarise-draws.ts";
