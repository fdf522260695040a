export {
  type Candidate,
  type ComparedFit,
  type Comparison,
  type ComparisonRow,
  compare,
} from "./comparison/compare.ts";
export { type PredictedChoice, predictChoices, thinned } from "./comparison/predicted-shares.ts";
export { leaveOneOutTask } from "./comparison/score-fit.ts";
export { segmentsOf } from "./diagnostics/autocovariance.ts";
export { type ColumnSummary, essMean, SUMMARY_STATISTICS, summariseColumn } from "./diagnostics/summarise-column.ts";
export { type SummaryRow, summariseDraws, summariseTask } from "./diagnostics/summarise-draws.ts";
