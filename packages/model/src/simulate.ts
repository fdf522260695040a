import { Random, tabulate } from "@certeq/numeric";
import { InputError, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Choices, MAX_ANSWERS, sortedChoices } from "./choices.ts";
import { AnswerLaws, type Forecast } from "./kernel/answer-laws.ts";
import { type Model, modelOf } from "./model.ts";
import { modelFor } from "./model-for.ts";
import { populationOf } from "./population/default-population.ts";
import { checkedPopulation, type Population, subjectSampler } from "./population/population.ts";
import { cleanQuestion, type Question } from "./question.ts";
import { type Preferences, preferencesAt } from "./subject.ts";

export const DEFAULT_SEED = 1;
export const seedSchema: z.ZodDefault<z.ZodNumber> = z.number().default(DEFAULT_SEED);

/** The bounds and defaults of the settings that are plain numbers. */
export const simulationSettingsSchema: z.ZodObject<{ subjects: z.ZodInt; seed: typeof seedSchema }> = z.object({
  subjects: z.int().min(1),
  seed: seedSchema,
});

export interface SimulationSettings {
  readonly battery: readonly Question[];
  readonly subjects: number;
  /** Default: the standard preset. */
  readonly model?: Model;
  /** Default: the model's. */
  readonly population?: Population;
  readonly seed?: number;
}

export interface Simulation {
  /** Subjects "1", "2", ..., each answering the whole battery in order. */
  readonly choices: Choices;
  /** In the order of `choices.subjects`. */
  readonly truth: readonly Preferences[];
  /** Subjects drawn again because the model gives their parameters likelihood 0 on this battery. */
  readonly redrawn: number;
  /** With the noise that the battery needs. */
  readonly model: Model;
}

const MAX_ATTEMPTS = 1000;

/** Draws subjects and their choices. Subject k is the same however many are drawn. */
export function simulate(settings: SimulationSettings): Simulation {
  const { subjects, seed } = parseSettings(simulationSettingsSchema, settings);
  const battery = settings.battery.map(cleanQuestion);
  const model = modelFor(settings.model ?? modelOf(), battery);
  if (battery.length === 0) throw new InputError("A simulation needs at least one question.");
  if (subjects * battery.length > MAX_ANSWERS) {
    throw new InputError(
      `That is ${subjects * battery.length} choices; the limit is ${MAX_ANSWERS}. Use fewer subjects.`,
    );
  }
  const laws = new AnswerLaws(model, battery, { scale: "working" });
  const drawSubject = subjectSampler(checkedPopulation(model, settings.population ?? populationOf(model, battery)));
  let redrawn = 0;
  const drawPossible = (random: Random): { theta: number[]; forecast: Forecast } => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++, redrawn++) {
      const theta = drawSubject(random);
      const forecast = laws.at(theta);
      if (forecast.isPossible) return { theta, forecast };
    }
    throw new InputError(
      'This population has likelihood 0 on this battery: a prize of 0 needs r < 1 here. Lower r, or use `scale: "contextual"`.',
    );
  };
  const ids = tabulate(subjects, (k) => String(k + 1));
  const answer = new Float64Array(subjects * battery.length);
  const truth = ids.map((sid, subject) => {
    const random = new Random(seed, "simulate", sid);
    const { theta, forecast } = drawPossible(random);
    for (let k = 0; k < battery.length; k++)
      answer[subject * battery.length + k] = forecast.answer(k, 0, random.uniform());
    return preferencesAt(model, theta);
  });
  const choices = sortedChoices({
    subjects: ids,
    questions: battery,
    subject: Int32Array.from(answer, (_, row) => Math.floor(row / battery.length)),
    question: Int32Array.from(answer, (_, row) => row % battery.length),
    answer,
  });
  return { choices, truth, redrawn, model };
}
