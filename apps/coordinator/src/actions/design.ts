import { join } from "node:path";
import { alignedPair, type DesignSettings, design, typicalPairs } from "@certeq/design";
import { countOf, formatNumber } from "@certeq/report/format";
import { criterionTable, designReport, designWarnings } from "@certeq/report/internal";
import { batteryCsv, claimOutput, toCsv } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, textTableOf } from "../cli/text.ts";
import type { DesignOptions } from "../commands/design.ts";
import { chosenGoals, loadBatteries, loadBattery, loadGoals } from "./load-goals.ts";
import { inputPaths, loadPopulation, modelArguments } from "./load-model.ts";

/** So that the suggested evaluation measures what was designed for. */
function sharedArguments({ estimator, prior, lottery, target, offers }: DesignOptions): string[] {
  const given = {
    estimator: estimator === "ml" ? undefined : estimator,
    prior,
    target,
    offers,
    lottery: lottery?.map((outcome) => outcome.join(":")).join(),
  };
  return Object.entries(given).flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
}

export async function run({ options, runOptions }: Context<DesignOptions>): Promise<Result> {
  const { out, prizes, compare = [] } = options;
  const inputs = inputPaths(
    options.prior,
    options.candidates,
    options.keep,
    options.target,
    options.offers,
    ...compare,
  );
  const output = claimOutput(out, { force: options.force, inputs });
  const { model, populationFor, source } = await loadPopulation(options);
  const { goals } = await loadGoals(options);
  const pairsIn = async (file: string | undefined, isMain: boolean): Promise<DesignSettings["keep"]> =>
    file === undefined ? undefined : (await loadBattery(file, options, isMain)).pairs;
  const settings: DesignSettings = {
    ...options,
    model,
    goal: chosenGoals(options, goals),
    otherGoals: goals,
    endowment: prizes && options.endowment,
    candidates: await pairsIn(options.candidates, true),
    keep: await pairsIn(options.keep, options.candidates === undefined),
    compare: await loadBatteries(compare, options, false),
    seconds: options.time,
  };
  const found = await design({ ...settings, population: populationFor(typicalPairs(settings)) }, await runOptions());
  const files = {
    "battery.csv": batteryCsv(found.battery.map(alignedPair)),
    "goals.csv": toCsv(found.criteria),
    "report.html": designReport(found, source, settings.compare),
  };
  output.write(files);
  const { criterion, estimator, average, seed, stopped, criteria: scores } = found;
  const battery = join(out, "battery.csv");
  return {
    summary: [
      `Designed ${countOf(found.battery.length, "pair")} for subjects drawn from ${source}.`,
      `Criterion on fresh draws: ${formatNumber(criterion)}, the best of ${countOf(found.starts.length, "start")}. Lower is better.`,
      "",
      ...textTableOf(criterionTable(scores)),
      "",
      ...designWarnings(found),
      `Battery: ${battery}`,
      `Report: ${join(out, "report.html")}`,
    ],
    json: {
      out,
      files: Object.keys(files),
      pairs: found.battery.length,
      ...{ criterion, goals: found.goals, scores, stopped, model, estimator, average, seed },
      starts: found.starts.map(({ trace, ...start }) => ({ ...start, passes: trace.length - 1 })),
    },
    next: commandLine("evaluate", battery, ...compare, ...modelArguments(model), ...sharedArguments(options)),
    converged: stopped !== "interrupted",
  };
}
