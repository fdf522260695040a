export { comparisonTable, comparisonVerdict, paretoWarning } from "./comparison/findings.ts";
export { comparisonReport } from "./comparison/index.ts";
export { evaluationReport } from "./design/evaluation.ts";
export { recoveryTable } from "./design/evaluation-tables.ts";
export { designReport, designWarnings } from "./design/index.ts";
export { scoreTable } from "./design/scores.ts";
export { effectTable, shareTable, typicalTable } from "./fit/estimates.ts";
export { fitReport } from "./fit/index.ts";
export { describeConvergence } from "./fit/verdict.ts";
