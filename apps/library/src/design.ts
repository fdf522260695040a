import * as engine from "@certeq/design/internal";
import { convergenceVerdict } from "@certeq/model/internal";
import { designReport } from "@certeq/report";
import { batteryCsv, toCsv } from "@certeq/tables";
import { InputError, type RunOptions } from "@certeq/task";
import { type Analysis, type Files, outcomeOf } from "./analysis.ts";
import { type BatterySource, forOtherTables, loadBatteries, loadPairs } from "./inputs/batteries.ts";
import { type GoalSettings, loadGoalContent } from "./inputs/goals.ts";
import { loadPopulation, type SubjectSettings } from "./inputs/prior.ts";

type Loaded = "goal" | "model" | "population" | "candidates" | "keep" | "compare" | "otherGoals";

/** Give `prizes` or `candidates`. */
export interface DesignSettings extends SubjectSettings, GoalSettings, Omit<engine.DesignSettings, Loaded> {
  /** Text such as "mse" or "ce=2,weighting", or what `defineGoal` made. Several make a weighted sum. */
  readonly goal: engine.StatedGoal | readonly engine.StatedGoal[];
  /** Of the goal `parameters`. */
  readonly parameters?: readonly string[];
  /** Choose among these pairs. */
  readonly candidates?: BatterySource;
  /** Pairs that must stay. They count toward `pairs`. */
  readonly keep?: BatterySource;
  /** Batteries to assess beside the design. */
  readonly compare?: readonly BatterySource[];
}

export interface Design extends Analysis<"design">, engine.Design {
  /** Where the subjects come from, in words. */
  readonly source: string;
  readonly compared: readonly engine.NamedBattery[];
}

/** Finds the battery of lottery pairs that best serves a goal. */
export async function design(settings: DesignSettings, run?: RunOptions): Promise<Design> {
  const { parameters, prizes, candidates, endowment } = settings;
  const { model, populationFor, source, inherited } = await loadPopulation(settings);
  const content = await loadGoalContent(settings);
  const goal = engine.completeGoals(settings.goal, { ...content, parameters });
  if (parameters && !goal.some(({ kind }) => kind === "parameters")) {
    throw new InputError('`parameters` goes with `goal: "parameters"`.');
  }
  const others = forOtherTables(settings);
  const search = {
    ...settings,
    model,
    goal,
    otherGoals: engine.goalsWithContent(content),
    endowment: prizes && endowment,
    candidates: await loadPairs(candidates, settings),
    keep: await loadPairs(settings.keep, candidates === undefined ? settings : others),
    compare: await loadBatteries(settings.compare ?? [], others),
  };
  const found = await engine.design({ ...search, population: populationFor(engine.typicalPairs(search)) }, run);
  const outcome = outcomeOf(inherited, { verdict: convergenceVerdict(found.stopped !== "interrupted") });
  return { ...found, analysis: "design", source, compared: search.compare, ...outcome };
}

export function designFiles(found: Design): Files {
  return {
    "battery.csv": batteryCsv(found.battery.map(engine.alignedPair)),
    "goals.csv": toCsv(found.criteria),
    "report.html": designReport(found, found.source, found.compared),
  };
}
