// Given the population, subjects are independent. So one whose chains stuck for a while can be drawn again at each stored
// draw, which costs far less than longer chains for everyone.
import type { Posterior } from "@certeq/model/internal";
import { clamped, tabulate } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task";
import { equalPart } from "../chains/chain-state.ts";
import { LANES } from "../chains/memory.ts";
import type { ColumnSummary } from "../diagnostics/summarise-column.ts";
import { POPULATION, variableOwners } from "../target/variables.ts";
import { SubjectBatch } from "../warm-up/batches.ts";
import { costOf, costOfSteps } from "../warm-up/costs.ts";
import { type Round, redrawTask } from "./chain-tasks.ts";
import { hasConverged, shortfall } from "./convergence.ts";
import { StoredStates } from "./stored-states.ts";

/** Set by trial: the iterations' worth of steps at each draw, in each further attempt. */
export const REDRAW_REPEATS = [4, 16, 64];
/** A run is seldom made longer by less than the first share, and the second keeps a wild estimate from excusing any cost. */
const [LEAST_LENGTHENING, MOST_LENGTHENING] = [0.1, 1.5];
/** In the units of `costOf`, for each stored draw: to read its population back, to set a subject there, and to summarise a variable. */
const [READING, SETTING, SUMMARISING] = [2000, 800, 60];

/** Gives each subject `repeats` iterations' worth of steps at every draw, in place. Returns the variables that changed. */
export async function redraw(
  round: Omit<Round, "part">,
  posterior: Posterior,
  { subjects, repeats }: { readonly subjects: readonly number[]; readonly repeats: number },
  options: RunOptions,
): Promise<number[]> {
  const stored = new StoredStates(round.problem, posterior);
  const { chains, perChain, columns } = posterior.draws;
  // With few subjects, each chain's draws are a task of their own, so that all threads have work.
  const pieces = subjects.length < chains ? chains : 1;
  const positions = stored.positions();
  const jobs = subjects.flatMap((first) => {
    const batch = new SubjectBatch(round.problem, { first, count: 1 });
    const own = { ...round, repeats, problem: batch.problem, tuning: batch.tuning(round.tuning) };
    const [states, variables] = [stored.blocks(batch.blocks), batch.blocks.flatMap((b) => stored.variablesOf(b))];
    return tabulate(pieces, (piece) => ({
      variables,
      firstDraw: (piece * chains * perChain) / pieces,
      input: {
        ...own,
        part: first * pieces + piece,
        positions: pieces > 1 ? equalPart(positions, piece, pieces).slice() : positions,
        states: equalPart(states, piece, pieces).slice(),
      },
    }));
  });
  const inputs = jobs.map(({ input }) => input);
  for (const [job, values] of (await runAll(redrawTask, inputs, options)).entries()) {
    const { variables, firstDraw } = jobs[job];
    for (const [at, value] of values.entries()) {
      const vector = Math.floor(at / LANES);
      const draw = firstDraw + LANES * Math.floor(vector / variables.length) + (at % LANES);
      // A probability that was stored as 0 or 1 has no working value to start from, and stays.
      if (Number.isFinite(value)) columns[variables[vector % variables.length]][draw] = value;
    }
  }
  return [...new Set(jobs.flatMap(({ variables }) => variables))];
}

/**
 * The subjects who alone keep a fit from converging, if drawing them again is cheaper than longer chains for everyone.
 * The stored draws are `thin` iterations apart.
 */
export function worthRedrawing(
  { problem, tuning }: Pick<Round, "problem" | "tuning">,
  { structure, subjects: all }: Posterior,
  summary: readonly ColumnSummary[],
  { ess, thin, repeats }: Readonly<Record<"ess" | "thin" | "repeats", number>>,
): number[] {
  const failing = [...summary.keys()].filter((v) => !hasConverged(summary[v], ess));
  if (failing.length === 0) return [];
  const owners = variableOwners(problem.hierarchy, structure, all.length);
  const subjects = [...new Set(failing.map((v) => owners[v]))];
  if (subjects.includes(POPULATION)) return [];
  const missing = failing.reduce((most, v) => Math.max(most, shortfall(summary[v], ess) - 1), 0);
  const lengthening =
    (clamped(missing, [LEAST_LENGTHENING, MOST_LENGTHENING]) * thin * costOf(problem, tuning)) / LANES;
  const blocks = subjects.flatMap((first) => new SubjectBatch(problem, { first, count: 1 }).blocks);
  const redrawing = READING + SETTING * blocks.length + (repeats * costOfSteps(problem, tuning, blocks)) / LANES;
  return redrawing < lengthening + SUMMARISING * summary.length ? subjects : [];
}
