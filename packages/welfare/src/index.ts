import type { AnyTask } from "@certeq/task";
import { judgeTask } from "./judge-task.ts";

export { modelOf } from "@certeq/model";
export { type AgainstMl, type AgainstMlSettings, welfareAgainstMl } from "./against-ml.ts";
export {
  checkPrizes,
  type Decisions,
  type InsuranceDecision,
  insuranceDecisions,
  lotteryDecisions,
} from "./decisions.ts";
export { listIds } from "./ids.ts";
export type { Summary } from "./interval.ts";
export { byMl, byParameters, byPosterior, type Judge, type Method } from "./judges.ts";
export type { AggregateGain, DecisionWelfare, SubjectWelfare, WelfareResult, Withdrawal } from "./result.ts";
export { againstMlRows, decisionRows, subjectRows, withdrawalRows } from "./rows.ts";
export { type WelfareSettings, welfare } from "./welfare.ts";

export const welfareTasks: readonly AnyTask[] = [judgeTask];
export { type Agreement, type ReduceSettings, type Reduction, reduce, type Trial } from "./reduce.ts";
export type { Fitter } from "./refit.ts";
export { type Sensitivity, type SensitivitySettings, type Shift, sensitivity } from "./sensitivity.ts";
