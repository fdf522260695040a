import type { Declaration } from "../cli/command.ts";
import { number, wholeNumber } from "../cli/parsers.ts";
import { type GoalOptions, goalOptions } from "./goal-options.ts";

export interface EvaluateOptions extends GoalOptions {
  replications: number;
  assume?: string;
  starts?: number;
  alpha?: number;
  tests: boolean;
}

export const evaluate: Declaration = {
  name: "evaluate",
  summary: "compare batteries by simulating and estimating subjects",
  examples: [
    "certeq evaluate examples/battery.csv --replications 10000",
    "certeq evaluate certeq-design/battery.csv examples/battery.csv --estimator bayes --offers examples/offers.csv",
  ],
  declare: (command) =>
    goalOptions(
      command
        .argument("<battery...>", "tables of lottery pairs; all meet the same simulated subjects")
        .option("--replications <n>", "simulated subjects", wholeNumber(2), 10_000)
        .option("--assume <path>", "the estimator's prior, if it is not the true --prior: YAML or a fit's folder")
        .option("--starts <n>", "starts of each estimation (default: 1, from the prior mean)", wholeNumber())
        .option("--alpha <p>", "size of the tests, and what intervals miss (default: 0.05)", number(0, 1))
        .option("--no-tests", "skip the tests of expected utility"),
    ),
  load: () => import("../actions/evaluate.ts"),
};
