export { type Box, boxOf, boxSchema, expectedUtilityRestriction, type Held, type Restriction } from "./box.ts";
export { waldStatistic } from "./hypothesis.ts";
export { type Climb, Maximiser, type MaximiserOptions, type Summit } from "./maximiser.ts";
export { type Status, type Verdict, verdictOf } from "./status.ts";
export type { Estimate, ParameterEstimate, Test } from "./estimate.ts";
export { type MleResult, type MleSettings, mle } from "./mle.ts";
export { mleTasks } from "./tasks.ts";
export { choicesFrom, modelOf, simulate } from "@certeq/model";
