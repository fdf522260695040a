import { type Choices, DEFAULT_SEED, type Draws } from "@certeq/model";
import { tabulate } from "@certeq/numeric";
import type { RunOptions } from "@certeq/task";
import { essMean, summariseColumn } from "../diagnostics/summarise-column.ts";
import { type SummaryRow, summariseDraws } from "../diagnostics/summarise-draws.ts";
import { variableCounts, variableNames } from "../mcmc/variables.ts";
import { shortfall, unconverged } from "./convergence.ts";
import { DrawStore } from "./draw-store.ts";
import { mostSeparating, relabel } from "./relabel.ts";
import { firstLength, fixedLength, longerLength, type RunLength } from "./run-length.ts";
import { Runner } from "./runner.ts";
import { setUp } from "./set-up.ts";
import { type Fit, type FitSettings, runPlanOf } from "./settings.ts";

/** Between summaries of everything, only the population and this many of the slowest others are checked. */
const WATCHED = 24;

function slowest({ columns, chains }: Draws): number[] {
  const sizes = columns.map((column) => essMean(column, chains));
  return tabulate(columns.length, (v) => v)
    .sort((a, b) => sizes[a] - sizes[b])
    .slice(0, WATCHED);
}

/** Fits the hierarchical model by MCMC: until it converges or reaches its cap, unless `draws` is given. */
export async function fit(choices: Choices, settings: FitSettings = {}, options: RunOptions = {}): Promise<Fit> {
  const plan = runPlanOf(settings);
  const { problem, structure } = setUp(choices, settings);
  const { hierarchy } = problem;
  const { chains, ess, warmup } = plan;
  const { seed = DEFAULT_SEED } = settings;
  const variables = variableNames(hierarchy, structure, choices.subjects);
  const runner = new Runner(problem, seed, chains, options);
  const store = new DrawStore(variables, chains);
  const watched = new Set(tabulate(variableCounts(hierarchy).population, (v) => v));
  const lengthen = (length: RunLength, rows: readonly Omit<SummaryRow, "variable">[]): RunLength | undefined => {
    const [worst] = unconverged(rows, ess);
    return worst && plan.draws === undefined ? longerLength(plan, length, shortfall(worst, ess)) : undefined;
  };

  await runner.warmUp(warmup);
  let length = plan.draws === undefined ? firstLength(plan) : fixedLength(plan, plan.draws, variables.length);
  for (let thin = length.thin, look = 0; ; look++) {
    store.reshape(length.thin / thin, length.perChain);
    thin = length.thin;
    await runner.sample(store, length.perChain, thin);
    const draws = store.draws();
    const posterior = { model: hierarchy.model, structure, subjects: choices.subjects, draws };
    const orderedBy = structure.components > 1 ? mostSeparating(posterior) : undefined;
    if (orderedBy) relabel(posterior, orderedBy);

    if (look < 2) for (const v of slowest(draws)) watched.add(v);
    let longer = lengthen(
      length,
      [...watched].map((v) => summariseColumn(draws.columns[v], chains)),
    );
    if (!longer) {
      const summary = await summariseDraws(draws, options);
      const failing = unconverged(summary, ess);
      longer = lengthen(length, failing);
      if (!longer) {
        const sampling = { chains, warmup, iterations: length.perChain * thin, thin, ess };
        const extras = {
          ...(hierarchy.earlier && { earlierWeight: hierarchy.earlier.weight }),
          ...(orderedBy && { orderedBy }),
        };
        return {
          ...posterior,
          ...extras,
          prior: hierarchy.prior,
          seed,
          sampling,
          summary,
          converged: failing.length === 0,
        };
      }
      for (const row of failing.slice(0, WATCHED)) watched.add(summary.indexOf(row));
    }
    length = longer;
  }
}
