export { type Recovery, type RecoverySettings, recovery } from "./recovery/recovery.ts";
export { type ReduceSettings, type Reduction, reduce } from "./reduce.ts";
export { type Sensitivity, type SensitivitySettings, sensitivity } from "./sensitivity.ts";
export { studiesTasks } from "./tasks.ts";
