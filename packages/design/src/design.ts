import { onlyPairs, type Pair, parametersOf } from "@certeq/model/internal";
import { linear, tabulate } from "@certeq/numeric/internal";
import { InputError, parseSettings, type RunOptions, runAll } from "@certeq/task/internal";
import {
  assumptionsOf,
  type BatteryCriterion,
  cleanBatteries,
  FRESH_DRAWS,
  type NamedBattery,
  namedCriteria,
} from "./criterion/compare.ts";
import { type Assumptions, criterionOf } from "./criterion/criterion.ts";
import type { Average } from "./criterion/loss.ts";
import { type Criterion, type CriterionValue, criterionTask, criterionValues } from "./criterion/value.ts";
import { type GoalSetting, type ResolvedGoal, resolvedGoals, withUsualGoals } from "./goals/goal.ts";
import { priorDraws, type SubjectSettings } from "./prior.ts";
import { commonScale } from "./search/common-scale.ts";
import type { Method } from "./search/exchange.ts";
import { runStarts } from "./search/starts.ts";
import { designSettingsSchema } from "./settings.ts";
import { inReadingOrder } from "./space/geometry.ts";
import { type Rules, type Space, type SpaceSettings, spaceOf } from "./space/space.ts";

export interface DesignSettings extends SubjectSettings, SpaceSettings {
  /** One goal, or several for their weighted sum. */
  readonly goal: GoalSetting | readonly GoalSetting[];
  /** Default "root". */
  readonly average?: Average;
  /** Default "sweep". */
  readonly method?: Method;
  /** Default 8. */
  readonly starts?: number;
  /** Prior draws in the search. Default 256, or 1,024 for the plain mean. */
  readonly draws?: number;
  /** The most rounds of exchanges in a start. Default 6. */
  readonly rounds?: number;
  /** Random pairs scanned for promising ones between rounds. Default 2,048. */
  readonly scan?: number;
  /** Ends the search after about this long, once it has a battery. The result then depends on the machine. */
  readonly seconds?: number;
  /** Other batteries, and further goals, for the table of criteria. */
  readonly compare?: readonly NamedBattery[];
  readonly otherGoals?: readonly GoalSetting[];
}

export interface StartSummary {
  /** From 1. */
  readonly start: number;
  /** On the search's own draws: after the battery was built, and after each pass. */
  readonly trace: readonly number[];
  /** On the draws that chose among the starts. */
  readonly criterion: number;
  readonly chosen: boolean;
}

export interface Design extends Assumptions {
  /** Clean pairs, the kept ones first. */
  readonly battery: readonly Pair[];
  /** On draws that neither the search nor the choice among starts saw. Lower is better. */
  readonly criterion: number;
  /** The criterion is the sum of each goal's value times its `coefficient`, plus a constant if `d` is one of several. */
  readonly goals: readonly (BatteryCriterion & { readonly weight: number; readonly coefficient: number })[];
  /** This battery, named "design", and the others, under the goals and the usual ones. */
  readonly criteria: readonly BatteryCriterion[];
  readonly starts: readonly StartSummary[];
  readonly rules: Rules;
  readonly search: { readonly method: Method; readonly draws: number; readonly freshDraws: number };
  /** Why the search ended early, if it did. */
  readonly stopped?: "time" | "interrupted";
}

/** The plain mean is ruled by the tails, which take more draws to see. */
const SEARCH_DRAWS = { root: 256, mean: 1024 };

function refuseTheUnmeasurable(criterion: Criterion, goals: readonly ResolvedGoal[], { sample }: Space): void {
  const criteria = criterionValues(criterion, sample);
  const idle = goals.find((_, k) => criteria[k].regular === 0);
  if (idle) throw new InputError(`The goal ${idle.name} does not depend on the free parameters.`);
  const lost = criteria.findIndex(({ singular }) => singular > 0.5);
  if (lost < 0) return;
  throw new InputError(
    `No battery of these pairs can measure the goal ${goals[lost].name}: they do not tell this model's parameters apart. ` +
      'Add prizes or a second set of them, hold a parameter with `fixed`, or use `estimator: "bayes"`.',
  );
}

/** Searches for the battery that serves a goal best. If the signal aborts it, it gives the best so far, if any. */
export async function design(settings: DesignSettings, options: RunOptions = {}): Promise<Design> {
  const { method, starts, rounds, scan, seconds, draws: wantedDraws } = parseSettings(designSettingsSchema, settings);
  const stop = seconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(1000 * seconds));
  const space = spaceOf(settings);
  const { candidates: _, sample, ...rules } = space;
  const assumptions = assumptionsOf(settings, sample);
  const { model, population, seed } = assumptions;
  const size = parametersOf(model).length;
  if (settings.pairs < size)
    throw new InputError(
      `The model has ${size} parameters, which ${settings.pairs} pairs cannot tell apart. Ask for more pairs.`,
    );
  const compared = settings.compare?.length ? cleanBatteries(settings.compare) : [];
  for (const { name, pairs } of compared) onlyPairs(pairs, `${name}: unlike an evaluation, a design's search`);
  const goals = resolvedGoals(settings.goal, model, sample);
  const further = resolvedGoals(withUsualGoals(model, settings.otherGoals), model, sample);
  const allGoals = [...goals, ...further.filter(({ name }) => !goals.some((resolved) => resolved.name === name))];
  const criterionFor = (purpose: string, count: number, own: readonly ResolvedGoal[]): Criterion =>
    criterionOf(assumptions, own, sample, priorDraws(model, population, sample, count, seed, purpose));

  const draws = 4 * Math.ceil((wantedDraws ?? SEARCH_DRAWS[assumptions.average]) / 4);
  const searched = criterionFor("search", draws, goals);
  refuseTheUnmeasurable(searched, goals, space);
  // The other batteries are evaluated first, so that a fault in one is found before the search.
  const freshDraws = Math.max(FRESH_DRAWS, 2 * draws);
  const reporting = criterionFor("report", freshDraws, allGoals);
  const criteriaOf = (battery: NamedBattery): BatteryCriterion[] => namedCriteria(reporting, allGoals, battery);
  const comparisons = compared.flatMap(criteriaOf);

  const plan = { method, rounds, scan, space, seed, objective: { ...searched, weights: [] } };
  const { weights, offset, pilots } = await commonScale(plan, goals, options);
  const names = tabulate(starts, (start) => start);
  const { found, isCut } = await runStarts({ ...plan, objective: { ...searched, weights } }, names, stop, options);
  const stopped = isCut ? (options.signal?.aborted ? "interrupted" : "time") : undefined;

  const choosing = criterionFor("choice", freshDraws, goals);
  const inputs = found.map(({ pairs }) => ({ criterion: choosing, battery: [...rules.keep, ...pairs] }));
  const values = await runAll(criterionTask, inputs, options).catch((error: unknown) => {
    // An interrupted search still chooses, without waiting for workers that may be gone.
    if (options.signal?.aborted) return runAll(criterionTask, inputs);
    throw error;
  });
  const weightedSum = (own: readonly CriterionValue[]): number =>
    offset +
    linear.dot(
      weights,
      own.map(({ value }) => value),
    );
  const ofStarts = values.map(weightedSum);
  const best = ofStarts.indexOf(Math.min(...ofStarts));
  const battery = [...rules.keep, ...inReadingOrder(found[best].pairs)];

  const criteria = [...[{ name: "design", pairs: battery }, ...pilots].flatMap(criteriaOf), ...comparisons];
  return {
    ...assumptions,
    battery,
    criterion: weightedSum(criteria),
    goals: goals.map(({ weight }, k) => ({ ...criteria[k], weight, coefficient: weights[k] })),
    criteria,
    starts: found.map(({ start, trace }, k) => ({
      start: start + 1,
      trace: trace.map((value) => offset + value),
      criterion: ofStarts[k],
      chosen: k === best,
    })),
    rules,
    search: { method, draws, freshDraws },
    stopped,
  };
}
