import type { Average, Estimator } from "@certeq/design/internal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { listOf, number } from "../cli/parsers.ts";
import { type ModelOptions, populationOptions } from "./model-options.ts";
import { type TableOptions, tableOptions } from "./table-options.ts";

export interface GoalOptions extends ModelOptions, TableOptions {
  estimator: Estimator;
  average: Average;
  lottery?: [prize: number, probability: number][];
  target?: string;
  offers?: string;
}

function outcome(text: string): [prize: number, probability: number] {
  const parts = text.split(":");
  if (parts.length !== 2) throw new InvalidArgumentError(`Expected prize:probability, not "${text}".`);
  return [number()(parts[0]), number(0, 1)(parts[1])];
}

/** What `design` and `evaluate` share: who answers, and what is to be measured. */
export function goalOptions(command: Command): Command {
  const options = [
    new Option("--estimator <name>", "maximum likelihood, or the posterior mode")
      .choices(["ml", "bayes"])
      .default("ml"),
    new Option("--average <rule>", "over subjects: of the root of the loss, or of the loss")
      .choices(["root", "mean"])
      .default("root"),
    new Option(
      "--lottery <prize:p,...>",
      "whose certainty equivalent counts (default: lowest or highest prize, evenly)",
    ).argParser(listOf(outcome)),
    new Option("--target <file>", "battery whose choices are to be predicted"),
    new Option("--offers <file>", "insurance offers whose surplus is to be estimated"),
  ];
  for (const option of options) command.addOption(option.helpGroup("What to measure:"));
  return tableOptions(populationOptions(command));
}
