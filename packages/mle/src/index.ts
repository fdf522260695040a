export { type Box, boxOf, boxSchema, expectedUtilityRestriction, type Held, type Restriction } from "./box.ts";
export { waldStatistic } from "./hypothesis.ts";
export { type Climb, Maximiser, type MaximiserOptions, type Summit } from "./maximiser.ts";
export { type Status, type Verdict, verdictOf } from "./status.ts";
