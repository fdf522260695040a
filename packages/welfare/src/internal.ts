// For certeq's other packages. Whatever index.ts does not export may change in any release.

export type { AgainstMlSettings } from "./against-ml.ts";
export { checkPrizes } from "./decisions.ts";
export { listIds, matchIds } from "./ids.ts";
export * from "./index.ts";
export type { Summary } from "./interval.ts";
export type { Method, PreferenceDraws } from "./preferences.ts";
export type { Aggregate, AggregateGain, DecisionWelfare, SubjectWelfare, Withdrawal } from "./result.ts";
export { welfareSettingsSchema } from "./settings.ts";
