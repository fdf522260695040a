import { join } from "node:path";
import { evaluate, scoreBatteries } from "@certeq/design";
import { pairKey } from "@certeq/model/internal";
import { countOf } from "@certeq/report/format";
import { evaluationReport, recoveryTable } from "@certeq/report/internal";
import { claimOutput, toCsv } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, textTableOf } from "../cli/text.ts";
import type { EvaluateOptions } from "../commands/evaluate.ts";
import { loadBatteries, loadGoals } from "./load-goals.ts";
import { inputPaths, loadPopulation, modelArguments } from "./load-model.ts";

/** Fewer simulated choices than this are done before threads could start and compile their own kernels. */
const WORTH_THREADS = 500_000;

export async function run({ args, options, signal, notify, runOptions }: Context<EvaluateOptions>): Promise<Result> {
  const { out, prior, assume } = options;
  const output = claimOutput(out, {
    force: options.force,
    inputs: inputPaths(...args, prior, assume, options.target, options.offers),
  });
  const batteries = await loadBatteries(args, options, true);
  for (const { name, pairs } of batteries) {
    // A table of many subjects' choices reads as one long battery.
    const distinct = new Set(pairs.map(pairKey)).size;
    if (2 * distinct <= pairs.length)
      notify(
        `${name} repeats ${countOf(distinct, "pair")} over ${countOf(pairs.length, "row")}. Each subject answers every row.`,
      );
  }
  const { model, populationFor, source } = await loadPopulation(options);
  const { target, offers, goals } = await loadGoals(options);
  const assumption =
    assume === undefined
      ? undefined
      : await loadPopulation({ ...model, fix: Object.entries(model.fixed), prior: assume });
  const pairs = batteries.flatMap((battery) => battery.pairs);
  const settings = {
    ...options,
    model,
    batteries,
    target,
    offers,
    population: populationFor(pairs),
    assumed: assumption?.populationFor(pairs),
  };
  const isSmall = options.replications * pairs.length * (options.starts ?? 1) < WORTH_THREADS;
  const staysHere = isSmall && options.threads === undefined && options.nats === undefined;
  const evaluation = await evaluate(settings, staysHere ? { signal } : await runOptions());
  const { errors, outcomes, predictions, tests, power, replications, estimator, lottery, seed } = evaluation;
  const scores = scoreBatteries({ ...settings, otherGoals: goals });
  const files = {
    "errors.csv": toCsv(errors),
    "outcomes.csv": toCsv(outcomes),
    "elpd.csv": toCsv(predictions),
    "goals.csv": toCsv(scores),
    ...(tests.length > 0 && { "tests.csv": toCsv(tests), "power.csv": toCsv(power) }),
    "report.html": evaluationReport(evaluation, scores, {
      source,
      assumed: assumption?.source,
      target: options.target,
      average: options.average,
    }),
  };
  output.write(files);
  return {
    summary: [
      `Median absolute errors over ${countOf(replications, "subject")} drawn from ${source}:`,
      "",
      ...textTableOf(recoveryTable(evaluation)),
      "",
      `Report: ${join(out, "report.html")}`,
    ],
    json: {
      out,
      files: Object.keys(files),
      replications,
      estimator,
      lottery,
      errors,
      outcomes,
      predictions,
      tests,
      scores,
      model,
      seed,
    },
    next: commandLine(
      "simulate",
      args[0],
      "--subjects",
      100,
      ...modelArguments(model),
      ...(prior ? ["--prior", prior] : []),
    ),
  };
}
