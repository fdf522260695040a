import { type Pair, parametersOf } from "@certeq/model/internal";
import type { Matrix } from "@certeq/numeric/internal";
import { InputError, parseInput, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Aim, aimsOf, cleanPairs, type GoalSetting, withUsualGoals } from "../goals/goal.ts";
import { asColumns, modelAndPopulation, priorDraws, type SubjectSettings } from "../prior.ts";
import { criterionSettingsSchema } from "../settings.ts";
import { criterionOf, type Study } from "./criterion.ts";
import type { Average } from "./loss.ts";
import { type Criterion, type GoalScore, scoreBattery } from "./score.ts";

export interface NamedBattery {
  readonly name: string;
  readonly pairs: readonly Pair[];
}

export interface ScoreSettings extends SubjectSettings {
  readonly batteries: readonly NamedBattery[];
  /** Default: `ce`, `mse`, `weighting`, `d` and any of `alsoScore`. */
  readonly goals?: readonly GoalSetting[];
  readonly alsoScore?: readonly GoalSetting[];
  readonly average?: Average;
  /** How many subjects to draw (default 4,096), or the subjects themselves on the working scale. */
  readonly draws?: number | Matrix;
}

export interface BatteryScore extends GoalScore {
  readonly battery: string;
  readonly goal: string;
}

export const FRESH_DRAWS = 4096;

export function studyOf(settings: SubjectSettings & { average?: Average }, context: readonly Pair[]): Study {
  const [model, population] = modelAndPopulation(settings, context);
  return { model, population, ...parseSettings(criterionSettingsSchema, settings) };
}

export function cleanBatteries(batteries: readonly NamedBattery[]): NamedBattery[] {
  if (batteries.length === 0) throw new InputError("Give at least one battery.");
  return batteries.map(({ name, pairs }, k) => {
    if (batteries.findIndex((other) => other.name === name) < k)
      throw new InputError(`The battery ${name} is given twice.`);
    if (pairs.length === 0) throw new InputError(`The battery ${name} has no pairs.`);
    return { name, pairs: cleanPairs(pairs, name) };
  });
}

export function namedScores(criterion: Criterion, aims: readonly Aim[], { name, pairs }: NamedBattery): BatteryScore[] {
  return scoreBattery(criterion, pairs).map((score, k) => ({ battery: name, goal: aims[k].name, ...score }));
}

/** The asymptotic criterion of every battery under every goal, on the same prior draws. */
export function scoreBatteries(settings: ScoreSettings): BatteryScore[] {
  const batteries = cleanBatteries(settings.batteries);
  const context = batteries.flatMap(({ pairs }) => pairs);
  const study = studyOf(settings, context);
  const { model, population, seed } = study;
  const aims = aimsOf(settings.goals ?? withUsualGoals(model, settings.alsoScore), model, batteries[0].pairs);
  const points = z.array(z.array(z.number()).length(parametersOf(model).length)).min(1);
  const given = parseInput(
    z
      .union([
        z
          .int()
          .min(1)
          .max(1 << 20),
        points,
      ])
      .default(FRESH_DRAWS),
    settings.draws,
    "Draws",
  );
  const draws =
    typeof given === "number" ? priorDraws(model, population, context, given, seed, "report") : asColumns(given);
  const criterion = criterionOf(study, aims, context, draws);
  return batteries.flatMap((battery) => namedScores(criterion, aims, battery));
}
