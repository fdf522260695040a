export {
  type Candidate,
  type ComparedFit,
  type Comparison,
  type ComparisonRow,
  compare,
} from "./comparison/compare.ts";
export { type PredictedChoice, predictChoices, thinned } from "./comparison/predicted-shares.ts";
export { segmentsOf } from "./diagnostics/autocovariance.ts";
export { type ColumnSummary, essMean, SUMMARY_STATISTICS, summariseColumn } from "./diagnostics/summarise-column.ts";
export { type SummaryRow, summariseDraws } from "./diagnostics/summarise-draws.ts";
export { RHAT_LIMIT, unconverged } from "./fit/convergence.ts";
export { fit } from "./fit/fit.ts";
export type { Fit, FitSettings, Sampling } from "./fit/settings.ts";
export { type Recovery, type RecoveryRow, type RecoverySettings, recovery } from "./recovery/recovery.ts";
export { samplerTasks } from "./tasks.ts";
