// For certeq's other packages. Whatever index.ts does not export may change in any release.

export * from "./index.ts";
export type { RecoveryRow } from "./recovery/recovery.ts";
export type { Agreement, Trial } from "./reduce.ts";
export type { Shift } from "./sensitivity.ts";
