import { join } from "node:path";
import { type SimulationSettings, simulate, simulationFiles } from "@certeq/library/simulate";
import { simulationSettingsSchema } from "@certeq/model/internal";
import { countOf } from "@certeq/report/format";
import { defineCommand } from "../cli/command.ts";
import { covariateOptions } from "../options/covariates.ts";
import { modelSettings, populationOptions } from "../options/model.ts";
import { tableOptions, taskOptions } from "../options/tables.ts";

export default defineCommand<SimulationSettings>({
  name: "simulate",
  summary: "draw subjects and simulate their choices",
  examples: [
    "certeq simulate examples/battery.csv --subjects 40 --out study",
    "certeq simulate examples/battery.csv --subjects 40 --prior examples/trial.yaml",
    "certeq simulate examples/battery.csv --subjects 40 --prior examples/population.yaml --offers examples/offers.csv",
    "certeq simulate holt-laury --stakes 20 --subjects 300",
  ],
  arguments: { "[battery]": "table of questions, each of which every subject answers, or a standard task's name" },
  options: {
    subjects: {
      value: "n",
      help: "number of subjects",
      schema: simulationSettingsSchema.shape.subjects,
      required: true,
    },
    offers: { value: "file", help: "table of insurance offers, on which they also decide" },
    ...populationOptions,
    ...covariateOptions,
    ...tableOptions,
    ...taskOptions,
  },
  ignores: ["threads", "nats"],
  async run({ args: [file], options, claimOutput }) {
    claimOutput();
    const simulation = await simulate(file, options);
    const { redrawn, remarks, model, seed, source } = simulation;
    const [subjects, choices] = [simulation.truth.length, simulation.choices.question.length];
    const files = simulationFiles(simulation);
    return {
      files,
      outcome: simulation,
      summary: [
        `Simulated ${countOf(choices, "choice")} by ${countOf(subjects, "subject")} drawn from ${source}.`,
        ...remarks,
        `Wrote ${Object.keys(files).join(", ")} to ${options.out}.`,
      ],
      json: { subjects, choices, redrawn, remarks, model, seed },
      next: {
        name: "fit",
        args: [join(options.out, "choices.csv")],
        settings: { ...modelSettings(model, options), ...simulation.fitting },
      },
    };
  },
});
