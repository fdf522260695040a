import { Random, tabulate } from "@certeq/numeric";
import { InputError, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Choice, type Choices, choicesFrom } from "./choices.ts";
import { Evaluator } from "./kernel/evaluator.ts";
import { cleanPair, type Pair } from "./lottery.ts";
import { type Model, modelOf } from "./model.ts";
import { populationOf } from "./population/default-population.ts";
import { type Population, subjectSampler } from "./population/population.ts";
import { type Preferences, preferencesAt } from "./subject.ts";

export const DEFAULT_SEED = 1;
export const seedSchema: z.ZodDefault<z.ZodNumber> = z.number().default(DEFAULT_SEED);

/** The bounds and defaults of the settings that are plain numbers. */
export const simulationSettingsSchema: z.ZodObject<{ subjects: z.ZodInt; seed: typeof seedSchema }> = z.object({
  subjects: z.int().min(1),
  seed: seedSchema,
});

export interface SimulationSettings {
  readonly battery: readonly Pair[];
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
}

const MAX_SIMULATED_CHOICES = 5_000_000;
const MAX_ATTEMPTS = 1000;

/** Draws subjects and their choices. Subject k is the same however many are drawn. */
export function simulate(settings: SimulationSettings): Simulation {
  const { subjects, seed } = parseSettings(simulationSettingsSchema, settings);
  const { model = modelOf() } = settings;
  const battery = settings.battery.map(cleanPair);
  if (battery.length === 0) throw new InputError("A simulation needs at least one pair.");
  if (subjects * battery.length > MAX_SIMULATED_CHOICES) {
    throw new InputError(
      `That is ${subjects * battery.length} choices; the limit is ${MAX_SIMULATED_CHOICES}. Use fewer subjects.`,
    );
  }
  const drawSubject = subjectSampler(settings.population ?? populationOf(model, battery));
  const logLeft = new Evaluator(model, battery, "logLeft", { scale: "working" });
  let redrawn = 0;
  const drawPossible = (random: Random): { theta: number[]; logs: Float64Array } => {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++, redrawn++) {
      const theta = drawSubject(random);
      const logs = logLeft.at(theta);
      if (logs.every(Number.isFinite)) return { theta, logs };
    }
    throw new InputError(
      'This population has likelihood 0 on this battery: a prize of 0 needs r < 1 here. Lower r, or use `scale: "contextual"`.',
    );
  };
  const truth: Preferences[] = [];
  function* rows(): Generator<Choice> {
    for (const sid of tabulate(subjects, (k) => String(k + 1))) {
      const random = new Random(seed, "simulate", sid);
      const { theta, logs } = drawPossible(random);
      truth.push(preferencesAt(model, theta));
      for (const [k, pair] of battery.entries())
        yield { sid, ...pair, choseLeft: Number(random.uniform() < Math.exp(logs[k])) };
    }
  }
  const choices = choicesFrom(rows());
  return { choices, truth, redrawn };
}
