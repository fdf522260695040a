// Runs the chains until every variable has converged, or to a fixed length or a cap.
import type { Posterior } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import { openCheckpoint, type RunOptions } from "@certeq/task/internal";
import type { ChainState } from "../chains/chain-state.ts";
import { LANES } from "../chains/memory.ts";
import { type ColumnSummary, essMean, summariseColumn } from "../diagnostics/summarise-column.ts";
import { type SummaryRow, summariseDraws } from "../diagnostics/summarise-draws.ts";
import type { Problem } from "../target/problem.ts";
import { variableCounts, variableNames } from "../target/variables.ts";
import { iterationsOf } from "../warm-up/schedule.ts";
import { shortfall, unconverged } from "./convergence.ts";
import { DrawStore, type StoredDraws } from "./draw-store.ts";
import { advanced, type FitProgress, progressOf } from "./progress.ts";
import { mostSeparating, relabel } from "./relabel.ts";
import { checkSize, firstLength, fixedLength, iterationsIn, longerLength, type RunLength } from "./run-length.ts";
import { firstState, Runner, type RunnerState } from "./runner.ts";
import { summariseMoves } from "./sampling.ts";
import type { Fit, RunPlan } from "./settings.ts";

/** Set by trial. Between summaries of everything, only the population is checked, and so many of the last one's slowest. */
const WATCHED_AFTER_SUMMARY = 60;
/** Set by trial. The moves are tuned again, and the subjects' proposals fitted again, once the run has grown by these factors. */
const [GROWTH_TO_ADAPT, GROWTH_TO_RELEARN] = [1.4, 4];
/** Set by trial. Warm-up must last this many of the population's autocorrelation times, or the draws may remember the start. */
const TIMES_TO_SETTLE = 0.7;
/** Set by trial. With fewer still to come, fitting the subjects' proposals again would cost more than it saves. */
const ITERATIONS_WORTH_RELEARNING = 300;
/** By timing: summaries and checks take about this share of the time of sampling. */
const SUMMARY_SHARE = 0.2;

/** All that a fit needs in order to go on after any round. */
interface FitState {
  readonly runner: RunnerState;
  readonly store?: StoredDraws;
  watched: readonly number[];
  length: RunLength;
  /** Iterations of each subchain: when the moves were last adapted, at the last relearning, and expected at the end. */
  adapted: number;
  relearnt: number;
  expected?: number;
  progress: FitProgress;
}

/** An earlier fit of the same problem, which this one goes on from. */
export interface Beginning {
  readonly chains: readonly ChainState[];
  readonly store: StoredDraws;
}

/** A rule for stopping, in place of the convergence of every variable: how many times more draws are needed. */
export type Goal = (posterior: Posterior) => number;

/** Under a `Goal`, the summary is empty. */
export type Sampled = Posterior & Pick<Fit, "orderedBy" | "sampling" | "summary" | "converged">;

/** Numbers the components alike in every draw. */
function labelled(posterior: Posterior): Posterior & Pick<Fit, "orderedBy"> {
  if (posterior.structure.components === 1) return posterior;
  const orderedBy = mostSeparating(posterior);
  relabel(posterior, orderedBy);
  return { ...posterior, orderedBy };
}

const smallestEss = (rows: readonly ColumnSummary[]): number =>
  rows.reduce((least, { ess_bulk, ess_tail }) => Math.min(least, ess_bulk || 0, ess_tail || 0), Infinity);

export async function samplePosterior(
  problem: Problem,
  plan: RunPlan,
  about: Omit<Posterior, "draws">,
  options: RunOptions,
  { beginning, goal }: { readonly beginning?: Beginning; readonly goal?: Goal } = {},
): Promise<Sampled> {
  const { chains, ess } = plan;
  const variables = variableNames(problem.hierarchy, about.structure, about.subjects);
  checkSize(plan, variables.length);
  const population = tabulate(variableCounts(problem.hierarchy).population, (v) => v);
  const checkpoint = openCheckpoint<FitState>("sampler.fit", { problem, plan, beginning }, options);
  const state: FitState = checkpoint.saved ?? {
    runner: firstState(problem, plan, beginning?.chains),
    store: beginning?.store,
    watched: population,
    length:
      plan.draws === undefined ? firstLength(plan, beginning?.store) : fixedLength(plan, plan.draws, variables.length),
    adapted: 0,
    relearnt: 0,
    progress: { share: 0 },
  };
  const quietly = { ...checkpoint.options, onProgress: undefined };
  const runner = new Runner(problem, plan, state.runner, quietly);
  const store = new DrawStore(variables, chains, state.store);
  const report = (stage: string): void => options.onProgress?.(progressOf(state.progress, stage, ess));
  const afterRound = (iterations: number): void => {
    const { waiting, time } = runner.state.course;
    const guess = plan.draws === undefined ? (Math.max(4, time) * ess) / (LANES * chains) : 0;
    const expected = Math.max(iterationsIn(state.length), state.expected ?? Math.min(plan.maxDraws, guess));
    const remaining = iterationsOf(waiting) + (1 + SUMMARY_SHARE) * expected - store.iterations;
    state.progress = advanced(state.progress, iterations, remaining);
    checkpoint.reach(() => ({ ...state, store: store.state }));
    report(waiting.length > 0 ? "warming up" : "sampling");
  };
  const lengthen = (rows: readonly ColumnSummary[]): RunLength | undefined => {
    state.progress = { ...state.progress, ess: smallestEss(rows) };
    const [worst] = unconverged(rows, ess);
    if (!worst || plan.draws !== undefined) return undefined;
    state.expected = Math.min(plan.maxDraws, shortfall(worst, ess) * store.iterations);
    return longerLength(plan, state.length, shortfall(worst, ess));
  };

  /** Gives the next length, which is the first again if the draws so far had to be discarded. */
  const adapt = async (posterior: Posterior, longer: RunLength): Promise<RunLength> => {
    const { iterations } = store;
    const times = population.map(
      (v) => (LANES * chains * iterations) / essMean(posterior.draws.columns[v], chains) || 0,
    );
    const populationTime = Math.max(...times);
    const { done, extensions } = runner.state.course;
    state.adapted = iterations;
    await runner.adapt(populationTime);
    if (TIMES_TO_SETTLE * populationTime > Math.max(done, plan.warmup) && extensions > 0 && !beginning) {
      runner.returnToWarmUp(iterations);
      store.clear();
      Object.assign(state, { adapted: 0, relearnt: 0, expected: undefined });
      return firstLength(plan);
    }
    const isLong = (state.expected ?? 0) - iterations > ITERATIONS_WORTH_RELEARNING;
    if (isLong && iterations > GROWTH_TO_RELEARN * state.relearnt) {
      state.relearnt = iterations;
      await runner.relearn(posterior);
    }
    return longer;
  };
  const summarise = async (posterior: Posterior): Promise<SummaryRow[]> => {
    const first = await summariseDraws(posterior.draws, quietly);
    const summary = plan.draws === undefined ? await runner.redraw(posterior, first, state.length.thin) : first;
    // Those that barely pass are watched too, or one of them would fail the next summary.
    const slowness = summary.map((row) => shortfall(row, ess));
    const slowest = [...slowness.keys()].sort((a, b) => slowness[b] - slowness[a]).slice(0, WATCHED_AFTER_SUMMARY);
    state.watched = [...new Set([...state.watched, ...slowest])];
    return summary;
  };

  while (true) {
    await runner.sample(store, state.length, afterRound);
    const posterior = labelled({ ...about, draws: store.draws(plan.draws) });
    const { draws } = posterior;
    const missing = goal?.(posterior);
    let longer =
      missing === undefined
        ? lengthen(state.watched.map((v) => summariseColumn(draws.columns[v], chains)))
        : missing > 1 && plan.draws === undefined && longerLength(plan, state.length, missing);
    if (!longer) {
      report("checking convergence");
      const summary = goal ? [] : await summarise(posterior);
      longer = lengthen(summary);
      if (!longer) {
        options.onProgress?.(progressOf({ ...state.progress, share: 1 }, "checking convergence", ess));
        const { thin } = state.length;
        const { course, counts } = runner.state;
        const sampling = { chains, warmup: course.done, iterations: draws.perChain * thin, thin, ess };
        return {
          ...posterior,
          sampling: { ...sampling, ...summariseMoves(counts) },
          summary,
          converged: missing === undefined ? unconverged(summary, ess).length === 0 : missing <= 1,
        };
      }
    }
    const isDue = plan.isAdaptive && store.iterations > GROWTH_TO_ADAPT * state.adapted;
    state.length = isDue ? await adapt(posterior, longer) : longer;
  }
}
