// For certeq's other packages. Whatever index.ts does not export may change in any release.

export type { AgainstMlSettings } from "./against-ml.ts";
export { checkPrizes } from "./decisions.ts";
export { listIds } from "./ids.ts";
export * from "./index.ts";
export type { Summary } from "./interval.ts";
export type { Judge, Method } from "./judges.ts";
export type { Agreement, ReduceSettings, Reduction, Trial } from "./reduce.ts";
export type { Fitter } from "./refit.ts";
export type { AggregateGain, DecisionWelfare, SubjectWelfare, Withdrawal } from "./result.ts";
export type { Sensitivity, SensitivitySettings, Shift } from "./sensitivity.ts";
