import type { DesignSettings, Goal } from "@certeq/design";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Declaration } from "../cli/command.ts";
import { listOf, names, number, positiveNumber, wholeNumber } from "../cli/parsers.ts";
import { type GoalOptions, goalOptions } from "./goal-options.ts";

const GOALS = ["ce", "mse", "weighting", "parameters", "d", "elpd", "welfare"] as const satisfies Goal["kind"][];

type Passed =
  "pairs" | "prizes" | "step" | "slopes" | "interior" | "distance" | "method" | "starts" | "draws" | "rounds" | "scan";

export interface DesignOptions extends GoalOptions, Pick<DesignSettings, Passed> {
  goal: { kind: (typeof GOALS)[number]; weight: number }[];
  parameters?: string[];
  candidates?: string;
  keep?: string;
  compare?: string[];
  time?: number;
}

export function weightedGoal(text: string): DesignOptions["goal"][number] {
  const [name, ...weight] = text.split("=");
  const kind = GOALS.find((goal) => goal === name.trim());
  if (!kind) throw new InvalidArgumentError(`Expected one of ${GOALS.join(", ")}, not "${name}".`);
  return { kind, weight: weight.length > 0 ? positiveNumber(weight.join("=")) : 1 };
}

const prizeSet = (text: string, earlier: number[][] = []): number[][] => [...earlier, listOf(number())(text)];
const another = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function declare(command: Command): Command {
  const parsed = <Value>(flags: string, help: string, parser: (text: string, earlier: Value) => Value): Option =>
    new Option(flags, help).argParser(parser);
  command
    .requiredOption(
      "--goal <name[=weight],...>",
      `${GOALS.join(", ")}; several make a weighted sum`,
      listOf(weightedGoal),
    )
    .option("--parameters <names>", "the parameters of the goal of that name", names)
    .requiredOption("--pairs <n>", "size of the battery", wholeNumber())
    .option("--compare <file>", "battery to score beside the design; may be repeated", another);
  const groups = {
    "Which pairs are allowed:": [
      parsed("--prizes <a,b,c,...>", "three or more prizes; repeat it for several sets", prizeSet),
      parsed("--step <p>", "probabilities are multiples of this (default: 0.01)", positiveNumber),
      parsed("--slopes <least,most>", "in the triangle, in degrees (default: 5,85)", listOf(number(0, 90))),
      new Option("--candidates <file>", "choose among these pairs, in place of --prizes"),
      new Option("--keep <file>", "pairs that must stay; they count toward --pairs"),
      parsed("--interior <share>", "least share of pairs inside the triangle", number(0, 1)),
      parsed("--distance <p>", "least difference in some probability between any two pairs", number(0, 1)),
    ],
    "Search:": [
      parsed("--starts <n>", "independent searches (default: 8)", wholeNumber()),
      new Option("--method <name>", "visit every position (default), or drop the least useful pair first").choices([
        "sweep",
        "drop",
      ]),
      parsed("--draws <n>", "prior draws (default: 256; 1024 with --average mean)", wholeNumber()),
      parsed("--rounds <n>", "most rounds of exchanges in a start (default: 6)", wholeNumber()),
      parsed("--scan <n>", "random pairs scanned between rounds (default: 2048)", wholeNumber()),
      parsed("--time <seconds>", "end the search after this long, and keep the best so far", positiveNumber),
    ],
  };
  for (const [group, options] of Object.entries(groups))
    for (const option of options) command.addOption(option.helpGroup(group));
  return goalOptions(command);
}

export const design: Declaration = {
  name: "design",
  summary: "find the battery of lottery pairs that best serves a goal",
  examples: [
    "certeq design --goal mse --pairs 60 --prizes 10,30,50 --estimator bayes",
    "certeq design --goal ce=2,weighting --pairs 80 --prizes 0,15,30 --preset bland",
    "certeq design --goal welfare --offers examples/offers.csv --pairs 40 --prizes 5,12,20",
  ],
  declare,
  load: () => import("../actions/design.ts"),
};
