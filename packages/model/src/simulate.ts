import { linear, mean, Random } from "@certeq/numeric/internal";
import { InputError, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Choices, sortedChoices } from "./choices.ts";
import { type PlannedStudy, type PlanTerms, planStudy, type StudyPlan } from "./covariates/study-plan.ts";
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
  /** Groups, occasions and their effects. The population's mean is then that at the average covariates. */
  readonly plan?: StudyPlan & PlanTerms;
  /** What errors call the plan. */
  readonly source?: string;
  readonly seed?: number;
}

export interface SimulatedOccasion {
  /** A position in `choices.subjects`. */
  readonly subject: number;
  readonly attributes: PlannedStudy["occasions"][number];
  readonly preferences: Preferences;
}

export interface Simulation extends Pick<PlannedStudy, "covariates" | "fitting"> {
  /** Subjects "1", "2", ..., each answering the whole battery in order, once on each occasion. */
  readonly choices: Choices;
  /** In the order of `choices.subjects`. With occasions these are lasting, with the average of their effects. */
  readonly truth: readonly Preferences[];
  /** Empty without occasions. */
  readonly occasions: readonly SimulatedOccasion[];
  /** Subjects drawn again because the model gives their parameters likelihood 0 on this battery. */
  readonly redrawn: number;
  /** With the noise that the battery needs. */
  readonly model: Model;
}

const MAX_ATTEMPTS = 1000;

/** Draws subjects and their choices. Without effects, subject k is the same however many are drawn. */
export function simulate(settings: SimulationSettings): Simulation {
  const { subjects, seed } = parseSettings(simulationSettingsSchema, settings);
  const battery = settings.battery.map(cleanQuestion);
  const model = modelFor(settings.model ?? modelOf(), battery);
  if (battery.length === 0) throw new InputError("A simulation needs at least one question.");
  const study = planStudy(settings.plan ?? {}, { model, subjects, questions: battery.length, seed }, settings.source);
  const laws = new AnswerLaws(model, battery, { scale: "working" });
  const drawSubject = subjectSampler(checkedPopulation(model, settings.population ?? populationOf(model, battery)));
  let redrawn = 0;
  const drawPossible = (
    random: Random,
    subject: number,
  ): { lasting: number[]; thetas: number[][]; forecast: Forecast } => {
    const shifts = study.occasions.map((_, occasion) => study.shift(subject, occasion));
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++, redrawn++) {
      const drawn = drawSubject(random);
      const thetas = shifts.map((shift) =>
        study.sdWithin.map((sd, k) => drawn[k] + shift[k] + (sd > 0 ? sd * random.normal() : 0)),
      );
      const forecast = laws.over(linear.transpose(thetas));
      const lasting = drawn.map((value, k) => value + mean(shifts.map((shift) => shift[k])));
      if (forecast.isPossible) return { lasting, thetas, forecast };
    }
    throw new InputError(
      'This population has likelihood 0 on this battery: a prize of 0 needs r < 1 here. Lower r, or use `scale: "contextual"`.',
    );
  };
  const answer = new Float64Array(study.rows.subject.length);
  const occasions: SimulatedOccasion[] = [];
  const truth = study.rows.subjects.map((sid, subject) => {
    const random = new Random(seed, "simulate", sid);
    const { lasting, thetas, forecast } = drawPossible(random, subject);
    for (const [occasion, attributes] of study.occasions.entries()) {
      const first = (subject * thetas.length + occasion) * battery.length;
      for (let k = 0; k < battery.length; k++) answer[first + k] = forecast.answer(k, occasion, random.uniform());
      if (thetas.length > 1)
        occasions.push({ subject, attributes, preferences: preferencesAt(model, thetas[occasion]) });
    }
    return preferencesAt(model, lasting);
  });
  const question = Int32Array.from(answer, (_, row) => row % battery.length);
  const choices = sortedChoices({ ...study.rows, questions: battery, question, answer });
  return { choices, truth, redrawn, model, covariates: study.covariates, occasions, fitting: study.fitting };
}
