import { sum, tabulate } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task";
import type { ChainState } from "../chains/chain-state.ts";
import { LANES } from "../chains/memory.ts";
import { addCounts, MOVES, type MoveCounts, noCounts } from "../moves/moves.ts";
import type { Problem } from "../target/problem.ts";
import { type AutocorrelationTimes, retuned } from "../warm-up/retune.ts";
import { returnWindows, type Window, warmUpWindows } from "../warm-up/windows.ts";
import { sampleTask, warmUpTask } from "./chain-tasks.ts";
import type { DrawStore } from "./draw-store.ts";
import type { RunLength } from "./run-length.ts";

/** Iterations times the size of the tables in one round: by timing, roughly half a second. */
const WORK_PER_ROUND = 4e7;
const MOST_ITERATIONS_PER_ROUND = 2000;

/** Takes every group of chains through its rounds. How rounds are cut depends on the problem alone. */
export class Runner {
  readonly #problem: Problem;
  readonly #seed: number;
  readonly #options: RunOptions;
  readonly #roundLength: number;
  readonly #chains: number;
  readonly #groups: number;
  #states: ChainState[] = [];
  #round = 0;
  #timeWithoutJoint = 0;
  #warmUpIterations = 0;
  #counts = noCounts();

  constructor(problem: Problem, seed: number, chains: number, options: RunOptions) {
    this.#problem = problem;
    this.#seed = seed;
    this.#options = options;
    this.#chains = chains;
    this.#groups = Math.ceil(chains / LANES);
    this.#roundLength = Math.min(
      MOST_ITERATIONS_PER_ROUND,
      Math.max(25, Math.round(WORK_PER_ROUND / problem.tables.ints.length)),
    );
  }

  /** Iterations of each chain that gave no stored draw. */
  get warmUpIterations(): number {
    return this.#warmUpIterations;
  }

  /** What became of the proposals since warm-up last ended. */
  get counts(): MoveCounts {
    return this.#counts;
  }

  warmUp(iterations: number): Promise<void> {
    return this.#runWindows(warmUpWindows(iterations));
  }

  /** Gives slow subjects more steps, and fits the proposals again from where the chains now are. */
  warmUpAgain(times: AutocorrelationTimes, discarded: number): Promise<void> {
    this.#warmUpIterations += discarded;
    this.#counts = noCounts();
    if (this.#states.some(({ tunings }) => tunings.joint.frequency === 0)) this.#timeWithoutJoint = times.population;
    this.#states = this.#states.map((state) => retuned(state, times));
    return this.#runWindows(returnWindows(this.#timeWithoutJoint));
  }

  async #runWindows(schedule: readonly Window[]): Promise<void> {
    const waiting = [...schedule];
    const total = sum(schedule.map(({ iterations }) => iterations));
    let done = 0;
    do {
      const windows: Window[] = [];
      // A window that searches for modes starts a round, so that it can use what another group has found.
      for (const limit = done + this.#roundLength; waiting.length > 0 && done < limit; ) {
        if (waiting[0].stage === "main" && windows.length > 0) break;
        done += waiting[0].iterations;
        windows.push(...waiting.splice(0, 1));
      }
      const inputs = this.#inputs({ windows }).map((input, group) => ({
        ...input,
        neighbour: this.#states[(group + 1) % this.#groups],
      }));
      this.#states = await runAll(warmUpTask, inputs, this.#options);
      this.#options.onProgress?.({ stage: "warming up", done, total });
    } while (waiting.length > 0);
    this.#warmUpIterations += total;
  }

  /** Goes on until the store has this length. */
  async sample(store: DrawStore, length: RunLength): Promise<void> {
    const { perChain, thin } = length;
    store.reshape(length);
    while (store.perChain < perChain) {
      const draws = Math.min(perChain - store.perChain, Math.ceil(this.#roundLength / thin));
      const inputs = this.#inputs({ draws, thin }).map((input, group) => ({
        ...input,
        lanes: Math.min(LANES, this.#chains - group * LANES),
      }));
      const results = await runAll(sampleTask, inputs, this.#options);
      for (const { counts } of results) for (const move of MOVES) addCounts(this.#counts[move], counts[move]);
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
