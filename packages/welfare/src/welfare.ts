import { InputError, parseSettings, type RunOptions, runInOrder } from "@certeq/task/internal";
import { emptyTotals, type Totals } from "./batch.ts";
import { checkPrizes, type Decisions } from "./decisions.ts";
import { listIds, matchIds } from "./ids.ts";
import { matchOccasions } from "./occasions.ts";
import { cutsOf, periodsOf, type SubjectDecisions, surplusBatches } from "./plan.ts";
import type { PreferenceDraws } from "./preferences.ts";
import { aggregates, type SubjectWelfare, subjectWelfare, type WelfareResult } from "./result.ts";
import { accumulate } from "./running-totals.ts";
import { welfareSettingsSchema } from "./settings.ts";
import { surplusTask } from "./surplus-task.ts";

export interface WelfareSettings {
  readonly decisions: Decisions;
  /** The preferences by which the decisions are evaluated. */
  readonly judge: PreferenceDraws;
  /** Stop offering after this period to subjects whose expected cumulative surplus is negative. */
  readonly withdrawAfter?: number;
  /** A surplus t periods after the first counts discount^t times in sums of surplus. Default 1. */
  readonly discount?: number;
  /** The mass of intervals. Default 0.9. */
  readonly level?: number;
  /** Take unknown ids for new people, even if they look like misspellings or no id is known. */
  readonly newSubjects?: boolean;
  /** For a subject, two numbers a decision: the share of each surplus between them is found too. */
  readonly boundsOf?: (sid: string) => Float64Array | undefined;
}

function addTotals(totals: Totals, more: Totals): void {
  for (const name of ["surplus", "efficiency", "efficient", "withdrawn"] as const) accumulate(totals[name], more[name]);
  for (const name of ["zeroed", "uninsured"] as const) {
    for (const [cut, gains] of more[name].entries()) accumulate(totals[name][cut], gains);
  }
}

function checkedIds({ decisions, judge }: WelfareSettings, newSubjects: boolean): ReturnType<typeof matchIds> {
  const isGiven = judge.method === "parameters";
  const match = matchIds(decisions, judge.subjects, isGiven ? "the parameters" : "the lottery choices", newSubjects);
  if (isGiven && match.newcomers.length > 0) {
    throw new InputError(
      `${decisions.source}: the parameters have no row for the ids ${listIds(match.newcomers)}. Add their rows, or judge by a fit, which draws unknown subjects from the population.`,
    );
  }
  return match;
}

/** The surplus of every decision, each subject's efficiency, and the gain from withdrawal, all draw by draw. */
export async function welfare(settings: WelfareSettings, options: RunOptions = {}): Promise<WelfareResult> {
  const { decisions, judge: preferences } = settings;
  const { withdrawAfter, discount, level, newSubjects } = parseSettings(welfareSettingsSchema, settings);
  const { kind, bySubject } = decisions;
  const { method, model, draws } = preferences;
  checkPrizes(decisions, model);
  const { newcomers, idle } = checkedIds(settings, newSubjects);
  const isNew = new Set(newcomers);
  const occasions = matchOccasions(decisions, preferences);
  const periods = periodsOf(decisions);
  const cuts = cutsOf(periods, withdrawAfter);

  const submitted: SubjectDecisions["decisions"][] = [];
  const unjudged: string[] = [];
  function* subjectDecisions(): Generator<SubjectDecisions> {
    for (const [sid, own] of bySubject) {
      const columns = isNew.has(sid) ? preferences.columnsOfNewcomer?.(sid) : preferences.columnsOf(sid);
      if (!columns) {
        unjudged.push(sid);
        continue;
      }
      submitted.push(own);
      const { ids = [sid], valuedBy } = occasions?.bySubject.get(sid) ?? {};
      const each = ids.map((id) => (id === sid ? columns : (preferences.columnsOf(id) ?? columns)));
      yield { decisions: own, preferences: each, valuedBy, bounds: settings.boundsOf?.(sid) };
    }
  }
  const common = { model, draws, level, cuts, withdrawAfter };
  const batches = surplusBatches(subjectDecisions(), common, (period) => discount ** (period - periods[0]));
  const totals = emptyTotals(draws, cuts.length);
  const subjects: SubjectWelfare[] = [];
  for await (const output of runInOrder(surplusTask, batches, options)) {
    addTotals(totals, output.totals);
    for (const found of output.subjects) {
      const own = submitted[subjects.length];
      const basis = isNew.has(own[0].sid) ? "population" : "own";
      subjects.push(subjectWelfare(own, found, { basis, kind, withdraws: withdrawAfter !== undefined }));
    }
    options.onProgress?.({
      stage: "Evaluating decisions",
      done: subjects.length + unjudged.length,
      total: bySubject.size,
    });
  }
  if (subjects.length === 0) {
    throw new InputError("No subject with decisions has a converged ML estimate. Judge by the posterior.");
  }
  const overall = aggregates(totals, cuts, { kind, level });
  const withdrawal = overall.withdrawals.find(({ after }) => after === withdrawAfter);
  return {
    kind,
    method,
    model,
    draws,
    level,
    discount,
    subjects,
    unjudged,
    idle,
    ...(occasions && { occasions: occasions.counts }),
    ...overall,
    withdrawal,
  };
}
