import { join } from "node:path";
import { type Choice, type Choices, choiceRows, choicesFrom, simulate } from "@certeq/model/internal";
import { countOf } from "@certeq/report/format";
import { choicesCsv, claimOutput, type OfferRow, readBattery, toCsv } from "@certeq/tables/internal";
import type { Context, Result } from "../cli/command.ts";
import { commandLine } from "../cli/text.ts";
import type { SimulateOptions } from "../commands/simulate.ts";
import { endowPairs, inputPaths, loadPopulation, modelArguments } from "./load-model.ts";
import { loadOffers } from "./load-offers.ts";

/** Each subject's first `count` answers. */
function* lotteryRows(choices: Choices, count: number): Generator<Choice> {
  const answers = choices.choseLeft.length / choices.subjects.length;
  let row = 0;
  for (const choice of choiceRows(choices)) if (row++ % answers < count) yield choice;
}

/** Each subject's last answers are to the offers, whose left lottery is the insured one. */
function decisionsCsv({ subjects, choseLeft }: Choices, offers: readonly OfferRow[]): string {
  const answers = choseLeft.length / subjects.length;
  const decisions = subjects.flatMap((sid, subject) =>
    offers.map(({ line: _, ...terms }, at) => ({
      sid,
      period: at + 1,
      ...terms,
      bought: choseLeft[(subject + 1) * answers - offers.length + at],
    })),
  );
  return toCsv(decisions);
}

export async function run({ args: [file], options, notify }: Context<SimulateOptions>): Promise<Result> {
  const { subjects, seed, out } = options;
  const output = claimOutput(out, { force: options.force, inputs: inputPaths(file, options.prior, options.offers) });
  const battery = endowPairs(await readBattery(file, options), options);
  const offers = options.offers === undefined ? [] : await loadOffers(options.offers, options);
  const { model, populationFor, source } = await loadPopulation(options);
  const pairs = [...battery, ...offers.map(({ pair }) => pair)];
  const { choices, truth, redrawn } = simulate({
    battery: pairs,
    subjects,
    model,
    population: populationFor(battery),
    seed,
  });
  if (redrawn > 0) notify(`Redrew ${countOf(redrawn, "subject")} whose parameters have likelihood 0 on this battery.`);
  const files = {
    "choices.csv": choicesCsv(offers.length > 0 ? choicesFrom(lotteryRows(choices, battery.length)) : choices),
    "truth.csv": toCsv(truth.map((preferences, at) => ({ sid: choices.subjects[at], ...preferences }))),
    ...(offers.length > 0 && {
      "decisions.csv": decisionsCsv(
        choices,
        offers.map(({ offer }) => offer),
      ),
    }),
  };
  output.write(files);
  const count = subjects * battery.length;
  return {
    summary: [
      `Simulated ${countOf(count, "choice")} by ${countOf(subjects, "subject")} drawn from ${source}.`,
      `Wrote ${Object.keys(files).join(", ")} to ${out}.`,
    ],
    json: { out, files: Object.keys(files), subjects, choices: count, redrawn, model, seed },
    next: commandLine("fit", join(out, "choices.csv"), ...modelArguments(model)),
  };
}
