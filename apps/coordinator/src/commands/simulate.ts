import type { Declaration } from "../cli/command.ts";
import { wholeNumber } from "../cli/parsers.ts";
import { type ModelOptions, populationOptions } from "./model-options.ts";
import { type TableOptions, tableOptions } from "./table-options.ts";

export interface SimulateOptions extends ModelOptions, TableOptions {
  subjects: number;
  offers?: string;
}

export const simulate: Declaration = {
  name: "simulate",
  summary: "draw subjects and simulate their choices",
  examples: [
    "certeq simulate examples/battery.csv --subjects 40 --out study",
    "certeq simulate examples/battery.csv --subjects 40 --prior examples/population.yaml --offers examples/offers.csv",
  ],
  ignores: ["threads", "nats"],
  declare: (command) =>
    tableOptions(
      populationOptions(
        command
          .argument("<battery>", "table of lottery pairs, each of which every subject answers")
          .requiredOption("--subjects <n>", "number of subjects", wholeNumber())
          .option("--offers <file>", "table of insurance offers, on which they also decide"),
      ),
    ),
  load: () => import("../actions/simulate.ts"),
};
