export { ex, modelOf, type Pair, populationOf } from "@certeq/model";
export {
  type BatteryCriterion,
  type ComparisonSettings,
  type NamedBattery,
  scoreBatteries,
} from "./criterion/compare.ts";
export { type Design, type DesignSettings, design } from "./design.ts";
export { type Evaluation, type EvaluationSettings, evaluate } from "./evaluate.ts";
export { defineGoal, type Goal } from "./goals/goal.ts";
export { alignedPair, isInterior, prizesOf, segmentOf } from "./space/geometry.ts";
export { type SpaceSettings, typicalPairs } from "./space/space.ts";
export { designTasks } from "./tasks.ts";
