export { comparisonTable, comparisonVerdict, paretoWarning } from "./comparison/findings.ts";
export { comparisonReport } from "./comparison/index.ts";
export { effectTable, shareTable, typicalTable } from "./fit/estimates.ts";
export { fitReport } from "./fit/index.ts";
export { describeConvergence } from "./fit/verdict.ts";
