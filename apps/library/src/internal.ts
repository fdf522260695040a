// For the command. Whatever index.ts does not export may change in any release.

export type { Files, Outcome } from "./analysis.ts";
export { comparisonFiles } from "./compare.ts";
export { mleComparisonFiles } from "./compare-mle.ts";
export { designFiles } from "./design.ts";
export { evaluationFiles } from "./evaluate.ts";
export { exportFiles, exportSettingsSchema } from "./export.ts";
export { fitFiles } from "./fit.ts";
export * from "./index.ts";
export { loadBatteries } from "./inputs/batteries.ts";
export { unusedEndowment } from "./inputs/choices.ts";
export type { CovariateSettings } from "./inputs/covariates.ts";
export { FORMULA_FILE, type ModelSettings } from "./inputs/formulas.ts";
export type { GoalSettings } from "./inputs/goals.ts";
export { mleFiles } from "./mle.ts";
export { isMleSource } from "./mle-result.ts";
export { type RefitSettings, reductionFiles, sensitivityFiles } from "./refits.ts";
export { simulationFiles } from "./simulate.ts";
export { CELL_COLUMNS, sweepFiles, sweepRows } from "./sweep.ts";
export { plugInSchema, welfareFiles } from "./welfare.ts";
