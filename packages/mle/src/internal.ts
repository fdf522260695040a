// For certeq's other packages. Whatever index.ts does not export may change in any release.

export { type Beside, posteriorModes } from "./against-posterior.ts";
export { boxSchema, type Held, type Restriction } from "./box.ts";
export { compareEstimates, type MleCandidate, type MleComparisonRow } from "./compare.ts";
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
export type { CoefficientRow, Regression, TermTest } from "./regression/coefficients.ts";
export type { RegressionSettings } from "./regression/design.ts";
export { mleSettingsSchema } from "./settings.ts";
export { startsOf } from "./starts.ts";
export type { Convergence, Status } from "./status.ts";
