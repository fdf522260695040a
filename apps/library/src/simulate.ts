import * as engine from "@certeq/model/internal";
import { type ChoiceData, choicesCsv, toCsv } from "@certeq/tables";
import { countOf } from "@certeq/task/internal";
import type { InsuranceDecision } from "@certeq/welfare";
import { type Analysis, type Files, outcomeOf, remarksOf } from "./analysis.ts";
import {
  type BatterySettings,
  type BatterySource,
  type LoadedOffer,
  loadBattery,
  loadOffers,
  type OfferSource,
} from "./inputs/batteries.ts";
import { asChoiceData } from "./inputs/choices.ts";
import type { KnownSubject } from "./inputs/parameters.ts";
import { loadPopulation, type SubjectSettings } from "./inputs/prior.ts";

export interface SimulationSettings extends SubjectSettings, BatterySettings {
  readonly subjects: number;
  /** Insurance offers on which each subject also decides. */
  readonly offers?: OfferSource;
  readonly seed?: number;
}

/** It can be given to `fit` and `mle` as it is. */
export interface Simulation extends Analysis<"simulate">, ChoiceData, Pick<engine.Simulation, "redrawn"> {
  /** Each subject's parameters, in the form that `welfare` takes. */
  readonly truth: readonly KnownSubject[];
  /** Empty without `offers`. */
  readonly decisions: readonly InsuranceDecision[];
  readonly model: engine.Model;
  /** Where the subjects come from, in words. */
  readonly source: string;
  readonly seed: number;
}

/** Each subject's first `count` answers. */
function* lotteryRows(choices: engine.Choices, count: number): Generator<engine.Answer> {
  const answers = choices.answer.length / choices.subjects.length;
  let row = 0;
  for (const choice of engine.choiceRows(choices)) if (row++ % answers < count) yield choice;
}

/** Each subject's last answers are to the offers, whose left lottery is the insured one. */
function decisionsOn(offers: readonly LoadedOffer[], { subjects, answer }: engine.Choices): InsuranceDecision[] {
  const answers = answer.length / subjects.length;
  return subjects.flatMap((sid, subject) =>
    offers.map(({ terms }, at) => ({
      sid,
      period: at + 1,
      ...terms,
      bought: answer[(subject + 1) * answers - offers.length + at] === 1,
    })),
  );
}

/** Subjects drawn from a fit are other people than its own, so no id may join them to one of those. */
function withNewIds(choices: engine.Choices, taken: readonly string[]): engine.Choices {
  let prefix = "sim-";
  while (taken.some((sid) => sid.toLowerCase().replace(/\W|_/g, "").startsWith(prefix.replaceAll("-", ""))))
    prefix += "sim-";
  return { ...choices, subjects: choices.subjects.map((sid) => prefix + sid) };
}

/** Draws subjects, and simulates their answers to a whole battery. */
export async function simulate(battery: BatterySource, settings: SimulationSettings): Promise<Simulation> {
  const { subjects, seed = engine.DEFAULT_SEED } = settings;
  const { pairs } = await loadBattery(battery, settings);
  const offers = settings.offers === undefined ? [] : await loadOffers(settings.offers, settings);
  const { model, populationFor, source, fit, inherited } = await loadPopulation(settings);
  const asked = [...pairs, ...offers.map(({ pair }) => pair)];
  const population = populationFor(pairs.map(engine.cleanPair));
  const { truth, redrawn, ...drawn } = engine.simulate({ battery: asked, subjects, model, population, seed });
  const choices = fit ? withNewIds(drawn.choices, fit.subjects) : drawn.choices;
  return {
    ...asChoiceData(offers.length > 0 ? engine.choicesFrom(lotteryRows(choices, pairs.length)) : choices),
    analysis: "simulate",
    truth: truth.map((values, at) => ({ sid: choices.subjects[at], values })),
    decisions: decisionsOn(offers, choices),
    ...{ redrawn, model, source, seed },
    ...outcomeOf(inherited, {
      remarks: remarksOf(
        redrawn > 0 && `Redrew ${countOf(redrawn, "subject")} whose parameters have likelihood 0 on this battery.`,
      ),
    }),
  };
}

export function simulationFiles({ choices, truth, decisions }: Simulation): Files {
  return {
    "choices.csv": choicesCsv(choices),
    "truth.csv": toCsv(truth.map(({ sid, values }) => ({ sid, ...values }))),
    ...(decisions.length > 0 && { "decisions.csv": toCsv(decisions) }),
  };
}
