// Given the population, subjects are independent. So one whose chains stuck for a while can be drawn again at each stored
// draw, which costs far less than longer chains for everyone.
import type { Posterior } from "@certeq/model/internal";
import { clamped } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task";
import { LANES } from "../chains/memory.ts";
import { type SummaryRow, summariseDraws } from "../diagnostics/summarise-draws.ts";
import { POPULATION } from "../target/variables.ts";
import { SubjectBatch } from "../warm-up/batches.ts";
import { type Round, redrawTask } from "./chain-tasks.ts";
import { hasConverged, shortfall } from "./convergence.ts";
import { StoredStates } from "./stored-states.ts";

/** Set by trial: the iterations' worth of steps at each draw, in each further attempt. */
const REPEATS = [4, 16, 64];
/** A run is never made longer by less than the first share, and the second keeps a wild estimate from excusing any cost. */
const [LEAST_LENGTHENING, MOST_LENGTHENING] = [0.15, 1.5];

type NextRound = () => Omit<Round, "part">;

/** Gives each subject `repeats` iterations' worth of steps at every draw, in place. Returns the variables that changed. */
async function redraw(
  round: ReturnType<NextRound>,
  posterior: Posterior,
  { subjects, repeats }: { readonly subjects: readonly number[]; readonly repeats: number },
  options: RunOptions,
): Promise<number[]> {
  const stored = new StoredStates(round.problem, posterior);
  const positions = stored.positions();
  const batches = subjects.map((first) => new SubjectBatch(round.problem, { first, count: 1 }));
  const inputs = batches.map((batch, part) => ({
    ...round,
    ...{ part, repeats, positions, problem: batch.problem, tuning: batch.tuning(round.tuning) },
    states: stored.blocks(batch.blocks),
  }));
  const redrawn = await runAll(redrawTask, inputs, options);
  return batches.flatMap((batch, part) => {
    const variables = batch.blocks.flatMap((block) => stored.variablesOf(block));
    for (const [at, value] of redrawn[part].entries()) {
      const vector = Math.floor(at / LANES);
      const draw = LANES * Math.floor(vector / variables.length) + (at % LANES);
      // A probability that was stored as 0 or 1 has no working value to start from, and stays.
      if (Number.isFinite(value)) posterior.draws.columns[variables[vector % variables.length]][draw] = value;
    }
    return variables;
  });
}

/**
 * If only some subjects have not converged, draws them again for as long as that is cheaper than longer chains. It
 * changes the posterior's draws, which are `thin` iterations apart, and gives their new summary.
 */
export async function redrawUnconverged(
  nextRound: NextRound,
  posterior: Posterior,
  summary: readonly SummaryRow[],
  { ess, thin, owners }: { readonly ess: number; readonly thin: number; readonly owners: readonly number[] },
  options: RunOptions,
): Promise<SummaryRow[]> {
  const [rows, { draws }] = [[...summary], posterior];
  for (const repeats of REPEATS) {
    const failing = [...rows.keys()].filter((v) => !hasConverged(rows[v], ess));
    const subjects = [...new Set(failing.map((v) => owners[v]))];
    const missing = failing.reduce((most, v) => Math.max(most, shortfall(rows[v], ess) - 1), 0);
    const affordable = posterior.subjects.length * thin * clamped(missing, [LEAST_LENGTHENING, MOST_LENGTHENING]);
    if (subjects.length === 0 || subjects.includes(POPULATION) || subjects.length * repeats > affordable) break;
    const changed = await redraw(nextRound(), posterior, { subjects, repeats }, options);
    const own = { variables: changed.map((v) => draws.variables[v]), columns: changed.map((v) => draws.columns[v]) };
    for (const [at, row] of (await summariseDraws({ ...draws, ...own }, options)).entries()) rows[changed[at]] = row;
  }
  return rows;
}
