import type { Choices, Draws, Posterior } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import { openCheckpoint, type RunOptions } from "@certeq/task/internal";
import { type ColumnSummary, essMean, summariseColumn } from "../diagnostics/summarise-column.ts";
import { summariseDraws } from "../diagnostics/summarise-draws.ts";
import { largestByBlock, variableCounts, variableNames } from "../target/variables.ts";
import { autocorrelationTime, SLOW_TIME } from "../warm-up/retune.ts";
import { checkFit } from "./checks.ts";
import { shortfall, unconverged } from "./convergence.ts";
import { DrawStore, type StoredDraws } from "./draw-store.ts";
import { mostSeparating, relabel } from "./relabel.ts";
import { checkSize, firstLength, fixedLength, longerLength, type RunLength } from "./run-length.ts";
import { Runner, type RunnerState } from "./runner.ts";
import { summariseMoves } from "./sampling.ts";
import { setUp } from "./set-up.ts";
import { type Fit, type FitSettings, runPlanOf } from "./settings.ts";

/** Set by trial. Between summaries of everything, only the population and a few of the slowest others are checked. */
const WATCHED = 24;
/** Set by trial. The bound makes adaptation end, so that the stored draws come from one fixed Markov chain. */
const MOST_RETURNS_TO_WARM_UP = 3;

/** All that a fit needs in order to go on after any round. */
interface FitState {
  readonly runner: RunnerState;
  readonly store: StoredDraws;
  readonly watched: readonly number[];
  readonly length: RunLength;
  readonly returns: number;
}

function slowest({ columns, chains }: Draws): number[] {
  const sizes = columns.map((column) => essMean(column, chains));
  return tabulate(columns.length, (v) => v)
    .sort((a, b) => sizes[a] - sizes[b])
    .slice(0, WATCHED);
}

/** Numbers the components alike in every draw. */
function labelled(posterior: Posterior): Posterior & Pick<Fit, "orderedBy"> {
  if (posterior.structure.components === 1) return posterior;
  const orderedBy = mostSeparating(posterior);
  relabel(posterior, orderedBy);
  return { ...posterior, orderedBy };
}

/** Fits the hierarchical model by MCMC: until it converges or reaches its cap, unless `draws` is given. */
export async function fit(choices: Choices, settings: FitSettings = {}, options: RunOptions = {}): Promise<Fit> {
  const plan = runPlanOf(settings);
  const { problem, structure, modelPlan } = setUp(choices, settings, plan.components);
  const { model, prior, earlier } = problem.hierarchy;
  const { subjects } = choices;
  const { chains, ess, seed } = plan;
  const variables = variableNames(problem.hierarchy, structure, subjects);
  checkSize(plan, variables.length);
  const { population } = variableCounts(problem.hierarchy);
  const first = plan.draws === undefined ? firstLength(plan) : fixedLength(plan, plan.draws, variables.length);
  const mostReturns = plan.draws === undefined && settings.warmup === undefined ? MOST_RETURNS_TO_WARM_UP : 0;
  const checkpoint = openCheckpoint<FitState>("sampler.fit", { problem, plan, mostReturns }, options);
  const { saved } = checkpoint;
  const runner = new Runner(problem, plan, checkpoint.options, saved?.runner);
  const store = new DrawStore(variables, chains, saved?.store);
  const watched = new Set(saved?.watched ?? tabulate(population, (v) => v));
  let { length, returns } = saved ?? { length: first, returns: mostReturns };
  const state = (): FitState => ({ runner: runner.state, store: store.state, watched: [...watched], length, returns });
  const lengthen = (rows: readonly ColumnSummary[]): RunLength | undefined => {
    const [worst] = unconverged(rows, ess);
    return worst && plan.draws === undefined ? longerLength(plan, length, shortfall(worst, ess)) : undefined;
  };

  while (true) {
    await runner.sample(store, length, () => checkpoint.reach(state));
    const posterior = labelled({ model, structure, subjects, draws: store.draws() });
    const { draws } = posterior;
    const iterations = length.perChain * length.thin;
    for (const v of slowest(draws)) watched.add(v);
    const rows = [...watched].map((v) => summariseColumn(draws.columns[v], chains));
    let longer = lengthen(rows);

    // Going back discards the draws so far, so it pays only if less than half of the run is done.
    const isSlow = rows.some((row) => autocorrelationTime(row, chains * iterations) > SLOW_TIME);
    if (longer && returns > 0 && isSlow && longer.perChain * longer.thin > 2 * iterations) {
      const all = (await summariseDraws(draws, checkpoint.options)).map((row) =>
        autocorrelationTime(row, chains * iterations),
      );
      // The draws so far become warm-up, so that every stored draw comes from one fixed sampler.
      runner.returnToWarmUp(largestByBlock(problem, all), iterations);
      store.clear();
      returns--;
    } else if (!longer) {
      const summary = await summariseDraws(draws, checkpoint.options);
      const failing = unconverged(summary, ess);
      for (const row of failing.slice(0, WATCHED)) watched.add(summary.indexOf(row));
      longer = lengthen(failing);
      if (!longer) {
        const sampling = {
          chains,
          warmup: runner.state.warmUpIterations,
          iterations,
          thin: length.thin,
          ess,
          ...summariseMoves(runner.state.counts),
        };
        const fitted = {
          ...posterior,
          ...(earlier && { earlierWeight: earlier.weight }),
          choices,
          prior,
          seed,
          sampling,
          summary,
          converged: failing.length === 0,
        };
        return {
          ...fitted,
          checks: checkFit(fitted, { ...modelPlan, earlier: settings.earlier?.posterior.checks?.verdict }),
        };
      }
    }
    length = longer;
  }
}
