import type { Command } from "commander";
import type { Declaration } from "../cli/command.ts";
import { listOf, number, wholeNumber } from "../cli/parsers.ts";
import { type FitOptions, fitOptions } from "./fit.ts";
import { NEW_SUBJECTS, type PolicyOptions, policyOptions } from "./welfare.ts";

export interface RefitOptions extends FitOptions {
  decisions?: string;
  decisionsLayout?: string;
  newSubjects?: boolean;
}

export interface ReduceOptions extends RefitOptions {
  keep: number[];
  repetitions?: number;
  complete?: number;
}

export interface SensitivityOptions extends RefitOptions, PolicyOptions {
  factor?: number;
}

function refitOptions(command: Command): Command {
  return fitOptions(
    command
      .argument("<choices>", "table of choices")
      .option("--decisions <file>", "table of decisions, whose welfare is compared too")
      .option("--decisions-layout <file>", "YAML layout of that table")
      .option(...NEW_SUBJECTS),
  );
}

export const reduce: Declaration = {
  name: "reduce",
  summary: "find how much is lost if subjects make fewer choices",
  examples: [
    "certeq reduce choices.csv --keep 20,40,60 --decisions decisions.csv",
    "certeq reduce choices.csv --keep 5,10 --complete 30 --repetitions 10",
  ],
  declare: (command) =>
    refitOptions(
      command
        .requiredOption("--keep <counts>", "numbers of choices to keep of each subject", listOf(wholeNumber()))
        .option("--repetitions <n>", "random subsets of each size (default: 5)", wholeNumber())
        .option("--complete <n>", "also try the mixed plan, in which this many subjects keep all", wholeNumber()),
    ),
  load: () => import("../actions/reduce.ts"),
};

export const sensitivity: Declaration = {
  name: "sensitivity",
  summary: "refit under wider and narrower priors",
  examples: ["certeq sensitivity choices.csv", "certeq sensitivity choices.csv --decisions decisions.csv --factor 4"],
  declare: (command) =>
    refitOptions(
      policyOptions(command.option("--factor <f>", "how many times wider and narrower (default: 2)", number(1, 100))),
    ),
  load: () => import("../actions/sensitivity.ts"),
};
