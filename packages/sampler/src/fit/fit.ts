import type { Choices, Draws, Posterior } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import type { RunOptions } from "@certeq/task";
import { type ColumnSummary, essMean, summariseColumn } from "../diagnostics/summarise-column.ts";
import { summariseDraws } from "../diagnostics/summarise-draws.ts";
import { variableCounts, variableNames } from "../target/variables.ts";
import { autocorrelationTime, SLOW_TIME } from "../warm-up/retune.ts";
import { shortfall, unconverged } from "./convergence.ts";
import { DrawStore } from "./draw-store.ts";
import { mostSeparating, relabel } from "./relabel.ts";
import { checkSize, firstLength, fixedLength, longerLength, type RunLength } from "./run-length.ts";
import { Runner } from "./runner.ts";
import { summariseMoves } from "./sampling.ts";
import { setUp } from "./set-up.ts";
import { type Fit, type FitSettings, runPlanOf } from "./settings.ts";

/** Set by trial. Between summaries of everything, only the population and a few of the slowest others are checked. */
const WATCHED = 24;
/** Set by trial. The bound makes adaptation end, so that the stored draws come from one fixed Markov chain. */
const MOST_RETURNS_TO_WARM_UP = 3;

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
  const { problem, structure } = setUp(choices, settings, plan.components);
  const { model, prior, earlier } = problem.hierarchy;
  const { subjects } = choices;
  const { chains, ess, seed } = plan;
  const variables = variableNames(problem.hierarchy, structure, subjects);
  checkSize(plan, variables.length);
  const { population, perSubject } = variableCounts(problem.hierarchy);
  const runner = new Runner(problem, seed, chains, options);
  const store = new DrawStore(variables, chains);
  const watched = new Set(tabulate(population, (v) => v));
  let length = plan.draws === undefined ? firstLength(plan) : fixedLength(plan, plan.draws, variables.length);
  let returns = plan.draws === undefined && settings.warmup === undefined ? MOST_RETURNS_TO_WARM_UP : 0;
  const lengthen = (rows: readonly ColumnSummary[]): RunLength | undefined => {
    const [worst] = unconverged(rows, ess);
    return worst && plan.draws === undefined ? longerLength(plan, length, shortfall(worst, ess)) : undefined;
  };

  await runner.warmUp(plan.warmup);
  while (true) {
    await runner.sample(store, length);
    const posterior = labelled({ model, structure, subjects, draws: store.draws() });
    const { draws } = posterior;
    const iterations = length.perChain * length.thin;
    for (const v of slowest(draws)) watched.add(v);
    const rows = [...watched].map((v) => summariseColumn(draws.columns[v], chains));
    let longer = lengthen(rows);

    // Going back discards the draws so far, so it pays only if less than half of the run is done.
    const isSlow = rows.some((row) => autocorrelationTime(row, chains * iterations) > SLOW_TIME);
    if (longer && returns > 0 && isSlow && longer.perChain * longer.thin > 2 * iterations) {
      const all = (await summariseDraws(draws, options)).map((row) => autocorrelationTime(row, chains * iterations));
      const bySubject = subjects.map((_, s) =>
        Math.max(...all.slice(population + s * perSubject, population + (s + 1) * perSubject)),
      );
      // The draws so far become warm-up, so that every stored draw comes from one fixed sampler.
      await runner.warmUpAgain({ subjects: bySubject, population: Math.max(...all.slice(0, population)) }, iterations);
      store.clear();
      returns--;
    } else if (!longer) {
      const summary = await summariseDraws(draws, options);
      const failing = unconverged(summary, ess);
      for (const row of failing.slice(0, WATCHED)) watched.add(summary.indexOf(row));
      longer = lengthen(failing);
      if (!longer) {
        const sampling = {
          chains,
          warmup: runner.warmUpIterations,
          iterations,
          thin: length.thin,
          ess,
          ...summariseMoves(runner.counts),
        };
        return {
          ...posterior,
          ...(earlier && { earlierWeight: earlier.weight }),
          prior,
          seed,
          sampling,
          summary,
          converged: failing.length === 0,
        };
      }
    }
    length = longer;
  }
}
