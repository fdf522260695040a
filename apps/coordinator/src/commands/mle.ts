import type { Declaration } from "../cli/command.ts";
import { names, probability, wholeNumber } from "../cli/parsers.ts";
import { type ModelOptions, modelOptions } from "./model-options.ts";
import { type ChoiceOptions, choiceOptions } from "./table-options.ts";

export interface MleOptions extends ModelOptions, ChoiceOptions {
  pooled?: boolean;
  fit?: string;
  share?: string[];
  show?: string[];
  starts?: number;
  level?: number;
}

export const mle: Declaration = {
  name: "mle",
  summary: "estimate by maximum likelihood, and test expected utility",
  examples: ["certeq mle choices.csv", "certeq mle choices.csv --pooled", "certeq mle --fit results --show 7,12"],
  declare: (command) =>
    choiceOptions(
      modelOptions(
        command
          .argument("[choices]", "table of choices (default: those of --fit)")
          .option("--pooled", "only one estimate for everyone, with errors clustered by subject")
          .option("--fit <dir>", "set the estimates beside this fit, which brings its model")
          .option("--share <parameters>", "give these parameters one value for all subjects", names)
          .option("--show <ids>", "subjects whose curves the report draws", names)
          .option("--starts <n>", "starting points of each search (default: 10 a parameter)", wholeNumber(1, 10_000))
          .option("--level <p>", "coverage of intervals (default: 0.95)", probability),
      ),
    ),
  load: () => import("../actions/mle.ts"),
};
