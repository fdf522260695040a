import { type Command, Option } from "commander";
import type { Declaration } from "../cli/command.ts";
import { names, positiveNumber, wholeNumber } from "../cli/parsers.ts";
import { type ModelOptions, modelOptions } from "./model-options.ts";
import { type ChoiceOptions, choiceOptions } from "./table-options.ts";

export interface FitOptions extends ModelOptions, ChoiceOptions {
  priorWeight?: number;
  share?: string[];
  covariates?: string[];
  covariatesFor?: string[];
  types?: boolean;
  components?: number;
  ess?: number;
  chains?: number;
  warmup?: number;
  draws?: number;
  maxDraws?: number;
}

/** How subjects differ, what is known beforehand, and how long to sample. The action reads them with `fitSettings`. */
export function fitOptions(command: Command): Command {
  return choiceOptions(modelOptions(command))
    .optionsGroup("Population:")
    .option("--prior <path>", "YAML file of priors, or an earlier fit's folder, which brings its model")
    .option("--prior-weight <w>", "discount that earlier fit: above 0, and at most 1 (default)", positiveNumber)
    .option("--share <parameters>", "give these parameters one value for all subjects", names)
    .option("--covariates <columns>", "let the population's means depend on these columns", names)
    .option("--covariates-for <parameters>", "only these parameters' means (default: all)", names)
    .option("--types", "let each subject be expected-utility or rank-dependent")
    .option("--components <n>", "normal components in the population (default: 1)", wholeNumber())
    .optionsGroup("Sampling:")
    .option("--ess <n>", "effective sample size that every variable must reach (default: 1000)", wholeNumber())
    .option("--chains <n>", "number of chains (default: 8)", wholeNumber())
    .option("--warmup <n>", "iterations of each chain before sampling", wholeNumber(0))
    .option("--draws <n>", "iterations of each chain after warm-up (default: until converged)", wholeNumber(4))
    .addOption(
      new Option("--max-draws <n>", "most such iterations before giving up (default: 25 times --ess, at least 25000)")
        .argParser(wholeNumber(4))
        .conflicts("draws"),
    )
    .optionsGroup("Options:");
}

export const fit: Declaration = {
  name: "fit",
  summary: "estimate every subject's preferences by hierarchical Bayes",
  examples: [
    "certeq fit choices.csv --out results",
    "certeq fit survey.dta --layout layout.yaml --covariates female,age --ess 4000",
    "certeq fit gambles.csv --preset cpt",
  ],
  declare: (command) => fitOptions(command.argument("<choices>", "table of choices: CSV, TSV, .xlsx or .dta")),
  load: () => import("../actions/fit.ts"),
};
