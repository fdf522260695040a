import { type Command, Option } from "commander";
import type { Declaration } from "../cli/command.ts";
import { names, number, probability } from "../cli/parsers.ts";
import { type ModelOptions, modelOptions } from "./model-options.ts";
import { type TableOptions, tableOptions } from "./table-options.ts";

export interface PolicyOptions {
  withdrawAfter?: number;
  discount?: number;
}

export interface WelfareOptions extends ModelOptions, TableOptions, PolicyOptions {
  fit?: string;
  parameters?: string;
  plugIn?: "mode" | "mean" | "ml" | "ml-normal";
  againstMl?: boolean;
  newSubjects?: boolean;
  show?: string[];
  level?: number;
}

export const NEW_SUBJECTS = [
  "--new-subjects",
  "take ids with no lottery choices for new people, however they look",
] as const;

export function policyOptions(command: Command): Command {
  return command
    .option("--withdraw-after <period>", "then stop offers to subjects whose expected surplus is negative", number())
    .option(
      "--discount <factor>",
      "weight of a period against the one before, such as 0.95 (default: 1)",
      number(0, 1),
    );
}

export const welfare: Declaration = {
  name: "welfare",
  summary: "judge decisions by each subject's own risk preferences",
  examples: [
    "certeq welfare decisions.csv --fit results --withdraw-after 12",
    "certeq welfare decisions.csv --fit results --against-ml",
    "certeq welfare decisions.csv --parameters truth.csv",
  ],
  declare(command) {
    const forFit = (option: Option): Option => option.conflicts("parameters");
    command
      .argument("<decisions>", "table of insurance decisions, or of lottery choices")
      .addOption(forFit(new Option("--fit <dir>", "judge by this fit's posterior")))
      .option("--parameters <file>", "judge by a table with sid and a column for each parameter");
    policyOptions(command)
      .addOption(
        forFit(
          new Option("--plug-in <estimate>", "judge by this, not by the whole posterior").choices([
            "mode",
            "mean",
            "ml",
            "ml-normal",
          ]),
        ),
      )
      .addOption(forFit(new Option("--against-ml", "also compare with welfare by maximum likelihood")))
      .addOption(forFit(new Option(...NEW_SUBJECTS)))
      .option("--show <ids>", "subjects whose periods the report draws", names)
      .option("--level <p>", "mass of intervals (default: 0.9)", probability);
    tableOptions(modelOptions(command));
  },
  load: () => import("../actions/welfare.ts"),
};
