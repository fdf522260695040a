import { designSettingsSchema } from "@certeq/design/internal";
import type { EvaluationSettings } from "@certeq/library/evaluate";
import { inGroup } from "../cli/command.ts";
import { populationOptions } from "./model.ts";
import { tableOptions } from "./tables.ts";

const { shape } = designSettingsSchema;

export const lotteryOption = {
  value: "prize:p,...",
  help: "whose certainty equivalent counts (default: lowest or highest prize, evenly)",
  parser: "lottery",
} as const;

/** What `design` and `evaluate` share: who answers, and what is to be measured. */
export const goalOptions = {
  ...inGroup<EvaluationSettings>("What to measure:", {
    estimator: { value: "name", help: "maximum likelihood, or the posterior mode", schema: shape.estimator },
    average: { value: "rule", help: "over subjects: of the root of the loss, or of the loss", schema: shape.average },
    lottery: lotteryOption,
    target: { value: "file", help: "battery whose choices are to be predicted" },
    offers: { value: "file", help: "insurance offers whose surplus is to be estimated" },
  }),
  ...populationOptions,
  ...tableOptions,
};
