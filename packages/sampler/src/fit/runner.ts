import { tabulate } from "@certeq/numeric";
import { type RunOptions, runAll } from "@certeq/task";
import type { ChainState } from "../mcmc/chains.ts";
import { LANES } from "../mcmc/memory.ts";
import type { Problem } from "../mcmc/problem.ts";
import { sampleTask, warmUpTask } from "../mcmc/tasks.ts";
import { type Window, warmUpWindows } from "../mcmc/warm-up.ts";
import type { DrawStore } from "./draw-store.ts";

/** Iterations times the size of the tables in one round: roughly half a second. */
const WORK_PER_ROUND = 4e7;
const MOST_ITERATIONS_PER_ROUND = 2000;

/** Takes every group of chains through its rounds. How rounds are cut depends on the problem alone. */
export class Runner {
  readonly #problem: Problem;
  readonly #seed: number;
  readonly #options: RunOptions;
  readonly #roundLength: number;
  readonly #groups: number;
  #states: ChainState[] = [];
  #round = 0;

  constructor(problem: Problem, seed: number, chains: number, options: RunOptions) {
    this.#problem = problem;
    this.#seed = seed;
    this.#options = options;
    this.#groups = Math.ceil(chains / LANES);
    this.#roundLength = Math.min(
      MOST_ITERATIONS_PER_ROUND,
      Math.max(25, Math.round(WORK_PER_ROUND / problem.tables.ints.length)),
    );
  }

  async warmUp(iterations: number): Promise<void> {
    const waiting = warmUpWindows(iterations);
    let done = 0;
    do {
      const windows: Window[] = [];
      for (const limit = done + this.#roundLength; waiting.length > 0 && done < limit; ) {
        done += waiting[0].iterations;
        windows.push(...waiting.splice(0, 1));
      }
      this.#states = await runAll(warmUpTask, this.#inputs({ windows }), this.#options);
      this.#options.onProgress?.({ stage: "warming up", done, total: iterations });
    } while (waiting.length > 0);
  }

  /** Goes on until each chain has `perChain` draws in the store. */
  async sample(store: DrawStore, perChain: number, thin: number): Promise<void> {
    while (store.perChain < perChain) {
      const draws = Math.min(perChain - store.perChain, Math.ceil(this.#roundLength / thin));
      const results = await runAll(sampleTask, this.#inputs({ draws, thin }), this.#options);
      this.#states = results.map(({ state }) => state);
      store.append(results.map(({ values }) => values));
      this.#options.onProgress?.({ stage: "sampling", done: store.perChain * thin, total: perChain * thin });
    }
  }

  #inputs<Extra>(
    extra: Extra,
  ): (Extra & { problem: Problem; seed: number; group: number; round: number; state: ChainState })[] {
    const round = this.#round++;
    return tabulate(this.#groups, (group) => ({
      problem: this.#problem,
      seed: this.#seed,
      group,
      round,
      state: this.#states[group],
      ...extra,
    }));
  }
}
