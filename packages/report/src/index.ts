export { comparisonTable, comparisonVerdict, paretoWarning } from "./comparison/findings.ts";
export { comparisonReport } from "./comparison/index.ts";
export { evaluationReport } from "./design/evaluation.ts";
export { recoveryTable } from "./design/evaluation-tables.ts";
export { designReport, designWarnings } from "./design/index.ts";
export { scoreTable } from "./design/scores.ts";
export { effectTable, shareTable, typicalTable } from "./fit/estimates.ts";
export { fitReport } from "./fit/index.ts";
export { describeConvergence, describeMixing } from "./fit/verdict.ts";
export { describePooled, describeSubjects, insideTable, pooledTable, statusCounts } from "./mle/findings.ts";
export { mleReport } from "./mle/index.ts";
export { agreementTable, reduceReport, reductionWarning } from "./reduce/index.ts";
export { type SweepRow, sweepReport } from "./sweep/index.ts";
export {
  describeAgainstMl,
  describeJudged,
  describeWelfare,
  overallTable,
  welfareRemarks,
} from "./welfare/findings.ts";
export { welfareReport } from "./welfare/index.ts";
export { describeSensitivity, sensitivityReport, sensitivityTable } from "./welfare/sensitivity.ts";
