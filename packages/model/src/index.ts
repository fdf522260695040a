export { type Expr, ex } from "@certeq/numeric";
export { InputError, parseInput } from "@certeq/task";
export * from "./choices.ts";
export { utilityCurve, weightingCurve } from "./curves.ts";
export type { Draws } from "./draws.ts";
export { logChance, orImpossible } from "./formulas/link.ts";
export { type FormulaParameter, naturalExpr, toNatural, toWorking } from "./formulas/parameter.ts";
export { defineWeighting, type Weighting } from "./formulas/weighting.ts";
export { type Offer, offerPair } from "./insurance.ts";
export { Evaluator, type EvaluatorOptions } from "./kernel/evaluator.ts";
export { GridTable, type PrizeGrid } from "./kernel/grid-table.ts";
export { type LikelihoodInput, logLikelihoodCode, scoringCode, scoringSize } from "./kernel/likelihood.ts";
export { type CodeSpec, codeSpec, ModelCode } from "./kernel/model-code.ts";
export {
  type PackedTables,
  packBattery,
  packChoices,
  packedTablesSchema,
  packTables,
  placeTables,
  pooledRows,
  type Row,
} from "./kernel/pack.ts";
export * from "./lottery.ts";
export {
  allowsNegativePrizes,
  checkRange,
  hasLosses,
  LINK_NAMES,
  type Model,
  modelOf,
  modelSchema,
  type Parameter,
  PRESET_NAMES,
  parameterPosition,
  parametersOf,
  SCALES,
  UTILITY_NAMES,
  WEIGHTING_NAMES,
  weightingOf,
} from "./model.ts";
export { type PopulationSettings, populationOf, populationSettingsSchema } from "./population/default-population.ts";
export {
  matchedNormal,
  type Normal,
  type Population,
  populationSchema,
  subjectSampler,
} from "./population/population.ts";
export {
  columnOf,
  effectsAt,
  findColumn,
  type Posterior,
  populationAt,
  predictivePopulation,
  subjectDraws,
} from "./population/posterior.ts";
export { type Prior, priorOf, priorOverridesSchema, priorSchema, type SdPrior } from "./population/prior.ts";
export { MAX_COMPONENTS, type Regressors, type Structure, structureSchema, VARIABLE } from "./population/structure.ts";
export { type ScaledParameter, scaledParameters } from "./population/units.ts";
export { DEFAULT_SEED, type Simulation, type SimulationSettings, simulate } from "./simulate.ts";
export {
  certaintyEquivalents,
  choiceIndices,
  fisherInformation,
  type Likelihood,
  likelihood,
  logProbabilitiesOfLeft,
  naturalVector,
  type Preferences,
  preferencesAt,
} from "./subject.ts";
