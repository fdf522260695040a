// For certeq's other packages. Whatever index.ts does not export may change in any release.

export { type Beside, posteriorModes } from "./against-posterior.ts";
export { boxSchema, type Held, type Restriction } from "./box.ts";
export type { ParameterEstimate } from "./estimate.ts";
export * from "./index.ts";
export type { LocalMaximum, MaximiserOptions, Start } from "./maximiser.ts";
export { precisionFor } from "./maximiser.ts";
export {
  hasLargeSampleLaw,
  type LikelihoodRatioTest,
  MANY_CLUSTERS,
  type PValueMethod,
  type Test,
} from "./p-values.ts";
export { mleSettingsSchema } from "./settings.ts";
export { startsOf } from "./starts.ts";
export type { Convergence, Status } from "./status.ts";
