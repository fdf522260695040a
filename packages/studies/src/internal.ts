// For certeq's other packages. Whatever index.ts does not export may change in any release.

export * from "./index.ts";
export type { RecoveryRow } from "./recovery/recovery.ts";
export type { Agreement, SubsetFit } from "./reduce.ts";
export { reduceSettingsSchema } from "./reduce.ts";
export type { Shift } from "./sensitivity.ts";
export { sensitivitySettingsSchema } from "./sensitivity.ts";
export type { SweepRow } from "./sweep/run-grid.ts";
export { axis, sweepSettingsSchema } from "./sweep/settings.ts";
