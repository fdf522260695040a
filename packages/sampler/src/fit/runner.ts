import { sum, tabulate } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task";
import type { ChainState } from "../chains/chain-state.ts";
import { addCounts, type Counts, noCounts } from "../chains/counts.ts";
import { LANES } from "../chains/memory.ts";
import type { Problem } from "../target/problem.ts";
import { type AutocorrelationTimes, retuned } from "../warm-up/retune.ts";
import { returnWindows, type Window, warmUpWindows } from "../warm-up/windows.ts";
import { sampleTask, warmUpTask } from "./chain-tasks.ts";
import type { DrawStore } from "./draw-store.ts";
import type { RunLength } from "./run-length.ts";
import type { RunPlan } from "./settings.ts";

/** Iterations times the size of the tables in one round: by timing, roughly half a second. */
const WORK_PER_ROUND = 4e7;
const MOST_ITERATIONS_PER_ROUND = 2000;

/** All that changes as the chains run. A resumed fit goes on from this alone. */
export interface RunnerState {
  groups: ChainState[];
  round: number;
  timeWithoutJoint: number;
  /** Iterations of each chain that gave no stored draw. */
  warmUpIterations: number;
  /** What became of the proposals since warm-up last ended. */
  counts: Counts;
  /** The warm-up that comes before the next draw, and its iterations so far. */
  warmUp?: { waiting: Window[]; done: number };
}

const iterationsOf = (windows: readonly Window[]): number => sum(windows.map(({ iterations }) => iterations));

/** Takes every group of chains through its rounds. How rounds are cut depends on the problem alone. */
export class Runner {
  readonly #problem: Problem;
  readonly #seed: number;
  readonly #options: RunOptions;
  readonly #roundLength: number;
  readonly #chains: number;
  readonly #groups: number;
  readonly state: RunnerState;

  constructor(problem: Problem, { seed, chains, warmup }: RunPlan, options: RunOptions, saved?: RunnerState) {
    this.#problem = problem;
    this.#seed = seed;
    this.#options = options;
    this.#chains = chains;
    this.#groups = Math.ceil(chains / LANES);
    this.#roundLength = Math.min(
      MOST_ITERATIONS_PER_ROUND,
      Math.max(25, Math.round(WORK_PER_ROUND / problem.tables.ints.length)),
    );
    const warmUp = { waiting: [...warmUpWindows(warmup)], done: 0 };
    this.state = saved ?? {
      groups: [],
      round: 0,
      timeWithoutJoint: 0,
      warmUpIterations: 0,
      counts: noCounts(),
      warmUp,
    };
  }

  /** Gives slow subjects more steps, and has the proposals fitted again from where the chains now are. */
  returnToWarmUp(times: AutocorrelationTimes, discarded: number): void {
    const { state } = this;
    state.warmUpIterations += discarded;
    state.counts = noCounts();
    if (state.groups.some(({ tunings }) => tunings.joint.frequency === 0)) state.timeWithoutJoint = times.population;
    state.groups = state.groups.map((group) => retuned(group, times));
    state.warmUp = { waiting: [...returnWindows(state.timeWithoutJoint)], done: 0 };
  }

  /** Does any warm-up that is due, and goes on until the store has this length. */
  async sample(store: DrawStore, length: RunLength, afterRound: () => void): Promise<void> {
    const { perChain, thin } = length;
    while (this.state.warmUp) {
      await this.#warmUpRound(this.state.warmUp);
      afterRound();
    }
    store.reshape(length);
    while (store.perChain < perChain) {
      const draws = Math.min(perChain - store.perChain, Math.ceil(this.#roundLength / thin));
      const inputs = this.#inputs({ draws, thin }).map((input, group) => ({
        ...input,
        lanes: Math.min(LANES, this.#chains - group * LANES),
      }));
      const results = await runAll(sampleTask, inputs, this.#options);
      for (const { counts } of results) addCounts(this.state.counts, counts);
      this.state.groups = results.map(({ state }) => state);
      store.append(results.map(({ values }) => values));
      afterRound();
      this.#options.onProgress?.({ stage: "sampling", done: store.perChain * thin, total: perChain * thin });
    }
  }

  async #warmUpRound({ waiting, done }: NonNullable<RunnerState["warmUp"]>): Promise<void> {
    const { state } = this;
    const total = done + iterationsOf(waiting);
    const windows: Window[] = [];
    // A window that searches for modes starts a round, so that it can use what another group has found.
    while (waiting.length > 0 && iterationsOf(windows) < this.#roundLength) {
      if (waiting[0].stage === "main" && windows.length > 0) break;
      windows.push(...waiting.splice(0, 1));
    }
    const inputs = this.#inputs({ windows }).map((input, group) => ({
      ...input,
      neighbour: state.groups[(group + 1) % this.#groups],
    }));
    state.groups = await runAll(warmUpTask, inputs, this.#options);
    const reached = done + iterationsOf(windows);
    state.warmUpIterations += reached - done;
    state.warmUp = waiting.length > 0 ? { waiting, done: reached } : undefined;
    this.#options.onProgress?.({ stage: "warming up", done: reached, total });
  }

  #inputs<Extra>(
    extra: Extra,
  ): (Extra & { problem: Problem; seed: number; group: number; round: number; state: ChainState })[] {
    const round = this.state.round++;
    return tabulate(this.#groups, (group) => ({
      problem: this.#problem,
      seed: this.#seed,
      group,
      round,
      state: this.state.groups[group],
      ...extra,
    }));
  }
}
