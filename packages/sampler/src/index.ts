export { type Candidate, type Comparison, compare } from "./comparison/compare.ts";
export { fit } from "./fit/fit.ts";
export type { Fit, FitSettings } from "./fit/settings.ts";
export { samplerTasks } from "./tasks.ts";
