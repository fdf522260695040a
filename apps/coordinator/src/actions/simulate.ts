import { join } from "node:path";
import { simulate } from "@certeq/model";
import { countOf } from "@certeq/report/format";
import { choicesCsv, claimOutput, readBattery, toCsv } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { commandLine } from "../cli/text.ts";
import type { SimulateOptions } from "../commands/simulate.ts";
import { endowPairs, inputPaths, loadPopulation, modelArguments } from "./load-model.ts";

export async function run({ args: [file], options, notify }: Context<SimulateOptions>): Promise<Result> {
  const { subjects, seed, out } = options;
  const output = claimOutput(out, { force: options.force, inputs: inputPaths(file, options.prior, options.offers) });
  const battery = endowPairs(await readBattery(file, options), options);
  const { model, populationFor, source } = await loadPopulation(options);
  const { choices, truth, redrawn } = simulate({ battery, subjects, model, population: populationFor(battery), seed });
  if (redrawn > 0)
    notify(`${countOf(redrawn, "draw")} of a subject had likelihood 0 on this battery, and were redrawn.`);
  const files = {
    "choices.csv": choicesCsv(choices),
    "truth.csv": toCsv(truth.map((preferences, at) => ({ sid: choices.subjects[at], ...preferences }))),
  };
  output.write(files);
  return {
    summary: [
      `Simulated ${countOf(choices.pair.length, "choice")} by ${countOf(subjects, "subject")} drawn from ${source}.`,
      `Wrote ${Object.keys(files).join(", ")} to ${out}.`,
    ],
    json: { out, files: Object.keys(files), subjects, choices: choices.pair.length, redrawn, model, seed },
    next: commandLine("fit", join(out, "choices.csv"), ...modelArguments(model)),
  };
}
