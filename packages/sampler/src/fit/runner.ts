import type { Posterior } from "@certeq/model/internal";
import { clamped, Random, tabulate } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task";
import type { ChainState } from "../chains/chain-state.ts";
import { addCounts, type Counts, noCounts } from "../chains/counts.ts";
import { LANES } from "../chains/memory.ts";
import type { Tuning } from "../chains/tuning.ts";
import { type SummaryRow, summariseDraws } from "../diagnostics/summarise-draws.ts";
import type { MarginalTuning } from "../moves/marginal.ts";
import { byHamiltonian, type Move } from "../moves/moves.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
import { subjectBatches } from "../warm-up/batches.ts";
import { costOf } from "../warm-up/costs.ts";
import { afterWindow, type Course, extended, firstCourse, tuningFor } from "../warm-up/course.ts";
import {
  afterExploring,
  canImprove,
  drawsOfRound,
  type Exploration,
  isImproving,
  MOST_ROUNDS,
  unexplored,
} from "../warm-up/explore.ts";
import { firstMixture } from "../warm-up/first-mixture.ts";
import { withFrequencies } from "../warm-up/frequencies.ts";
import type { Effort } from "../warm-up/learn.ts";
import { retuned } from "../warm-up/retune.ts";
import { RELEARNING } from "../warm-up/schedule.ts";
import { spreadOf } from "../warm-up/spread.ts";
import { firstTuning, tuningAfterStart } from "../warm-up/start.ts";
import { allottedSteps, pooledWaits, type Waits } from "../warm-up/steps.ts";
import { stepSizeAfter } from "../warm-up/tune-moves.ts";
import { axesOf, FIRST_POOL_SIZE, poolSizeForAcceptance } from "../warm-up/tune-pools.ts";
import { exploreTask, learnTask, type Round, sampleTask, startTask, warmUpTask } from "./chain-tasks.ts";
import type { DrawStore } from "./draw-store.ts";
import { REDRAW_REPEATS, redraw, worthRedrawing } from "./redraw.ts";
import { iterationsIn, type RunLength } from "./run-length.ts";
import type { RunPlan } from "./settings.ts";
import { storedStates } from "./stored-states.ts";

/** In the units of `costOf`: roughly half a second. */
const WORK_PER_ROUND = 2.5e8;
/** Set by trial. A shorter round would be mostly the copying of its input. */
const LEAST_ITERATIONS_PER_ROUND = 25;
/** Of the stored draws. A journal holds a round's draws beside all the others. */
const MOST_SHARE_PER_ROUND = 0.2;
/** Set by trial: the snapshots that each chain gives for learning, and a bound on their blocks in all, for memory's sake. */
const [FEWEST_SNAPSHOTS, MOST_SNAPSHOTS, MOST_SNAPSHOT_BLOCKS] = [8, 64, 1e5];
/** Enough for the default chains' cores, with room for batches that take unequally long. */
const LEARNING_TASKS = 16;
const LEAST_SUBJECTS_PER_TASK = 6;
const EXPLORING_TASKS = 8;
/** Set by trial. The marginal update takes the chains to the posterior in a few iterations. */
const WARM_UP_WITH_MARGINAL = 0.3;
/** Set by trial. With an autocorrelation time above this, chains stick in some tail that the marginal update's mixture neglects. */
const STICKY_TIME = 7;

/** All that changes as the chains run. A resumed fit goes on from this alone. */
export interface RunnerState {
  /** Before the first round: none, or where an earlier fit's chains ended. */
  chains: readonly ChainState[];
  tuning: Tuning;
  course: Course;
  exploration: Exploration;
  round: number;
  /** What became of the proposals since warm-up last ended. */
  counts: Counts;
  /** The same since the last `adapt`. */
  recent: Counts;
  /** Since warm-up last ended. */
  waits?: Waits;
}

export function firstState(problem: Problem, plan: RunPlan, chains: readonly ChainState[] = []): RunnerState {
  const tuning = firstTuning(problem, new Random(plan.seed, "proposal"));
  return {
    chains,
    tuning,
    course: firstCourse(
      problem.patterns && plan.isAdaptive ? Math.ceil(plan.warmup * WARM_UP_WITH_MARGINAL) : plan.warmup,
      plan.isAdaptive,
    ),
    exploration: unexplored([]),
    round: 0,
    counts: noCounts(),
    recent: noCounts(),
  };
}

/** Takes the chains through their rounds, each chain as a task. How rounds are cut depends on the problem alone. */
export class Runner {
  readonly #problem: Problem;
  readonly #plan: RunPlan;
  readonly #options: RunOptions;
  readonly state: RunnerState;

  constructor(problem: Problem, plan: RunPlan, state: RunnerState, options: RunOptions) {
    this.#problem = problem;
    this.#plan = plan;
    this.#options = options;
    this.state = state;
  }

  /** Sampling shows more than warm-up did of where subjects stick, and of where paths fail. */
  async adapt(populationTime: number): Promise<void> {
    const { tuning, waits, recent } = this.state;
    const acceptanceOf = (move: Move): number => recent.byMove[move].accepted / recent.byMove[move].proposals;
    const moves = byHamiltonian((name) => ({
      ...tuning.moves[name],
      stepSize: stepSizeAfter(tuning.moves[name], acceptanceOf(name)),
    }));
    const marginal = tuning.marginal && {
      ...tuning.marginal,
      poolSize: poolSizeForAcceptance(tuning.marginal.poolSize, acceptanceOf("marginal")),
    };
    this.state.tuning = { ...tuning, moves, marginal, steps: waits ? allottedSteps(waits) : tuning.steps };
    this.state.recent = noCounts();
    await this.#explore(populationTime > STICKY_TIME);
  }

  /** Long draws show far more of each subject's posterior than warm-up did, and under the right population. */
  async relearn(posterior: Posterior): Promise<void> {
    // The marginal update hardly uses what is learnt.
    if (this.state.tuning.marginal) return;
    await this.#learn(storedStates(this.#problem, posterior, this.#mostSnapshots), RELEARNING);
    this.state.waits = undefined;
  }

  /** Draws unconverged subjects again, in place, for as long as that pays. Gives the summary as it then is. */
  async redraw(posterior: Posterior, summary: readonly SummaryRow[], thin: number): Promise<SummaryRow[]> {
    const [rows, { draws }] = [[...summary], posterior];
    for (const repeats of REDRAW_REPEATS) {
      const sampler = { problem: this.#problem, tuning: this.state.tuning };
      const subjects = worthRedrawing(sampler, posterior, rows, { ess: this.#plan.ess, thin, repeats });
      if (subjects.length === 0) break;
      const changed = await redraw(this.#nextRound(), posterior, { subjects, repeats }, this.#options);
      const own = { variables: changed.map((v) => draws.variables[v]), columns: changed.map((v) => draws.columns[v]) };
      for (const [at, row] of (await summariseDraws({ ...draws, ...own }, this.#options)).entries())
        rows[changed[at]] = row;
    }
    return rows;
  }

  get #mostSnapshots(): number {
    const room = Math.floor(MOST_SNAPSHOT_BLOCKS / blockCounts(this.#problem).blocks);
    return clamped(room, [FEWEST_SNAPSHOTS, MOST_SNAPSHOTS]);
  }

  /** The `discarded` iterations of each subchain then count as warm-up. */
  returnToWarmUp(discarded: number): void {
    const { course, tuning } = this.state;
    Object.assign(this.state, extended({ course: { ...course, done: course.done + discarded }, tuning }));
    Object.assign(this.state, { counts: noCounts(), recent: noCounts(), waits: undefined });
  }

  /** Does any warm-up that is due, and goes on until the store has this length. `afterRound` is told the round's iterations. */
  async sample(store: DrawStore, length: RunLength, afterRound: (iterations: number) => void): Promise<void> {
    const { state } = this;
    if (state.round === 0) await this.#start();
    while (state.course.waiting.length > 0) afterRound(await this.#warmUp());
    const { perSubchain, thin } = length;
    const most = Math.max(
      LEAST_ITERATIONS_PER_ROUND,
      Math.min(WORK_PER_ROUND / costOf(this.#problem, state.tuning), MOST_SHARE_PER_ROUND * iterationsIn(length)),
    );
    store.reshape(length);
    while (store.perSubchain < perSubchain) {
      const draws = Math.min(perSubchain - store.perSubchain, Math.ceil(most / thin));
      const results = await runAll(sampleTask, this.#eachChain({ draws, thin }), this.#options);
      for (const { counts } of results) for (const total of [state.counts, state.recent]) addCounts(total, counts);
      state.waits = pooledWaits([state, ...results].flatMap(({ waits }) => (waits ? [waits] : [])));
      state.chains = results.map((result) => result.state);
      store.append(results.map(({ values }) => values));
      afterRound(draws * thin);
    }
  }

  async #start(): Promise<void> {
    const { state } = this;
    const started = await runAll(startTask, this.#eachChain({}), this.#options);
    state.chains = started.map((own) => own.state);
    state.tuning = tuningAfterStart(state.tuning, started);
    if (!this.#problem.patterns) return;
    const pools = { poolSize: FIRST_POOL_SIZE, axes: axesOf(this.#problem, state.tuning.surrogates) };
    state.exploration = unexplored(firstMixture(this.#problem, state.chains));
    state.tuning = {
      ...withFrequencies(state.tuning, { partiallyNonCentred: 0 }),
      marginal: { ...pools, proposal: state.exploration.first, tries: 0 },
    };
    await this.#explore();
  }

  /** Fits the marginal update's proposal for as long as that improves it. */
  async #explore(isSticky = false): Promise<void> {
    const { state } = this;
    let isWorthwhile = isSticky || canImprove(state.exploration);
    for (let round = 0; state.tuning.marginal && isWorthwhile && round < MOST_ROUNDS; round++) {
      await this.#exploreOnce(state.tuning.marginal);
      isWorthwhile = isImproving(state.exploration);
    }
  }

  async #exploreOnce(marginal: MarginalTuning): Promise<void> {
    const { state } = this;
    const common = this.#nextRound();
    const draws = Math.ceil(drawsOfRound(marginal, state.course.done > 0) / EXPLORING_TASKS);
    const inputs = tabulate(EXPLORING_TASKS, (part) => ({
      ...common,
      part,
      state: state.chains[part % state.chains.length],
      draws,
    }));
    const explored = await runAll(exploreTask, inputs, this.#options);
    const after = afterExploring(
      marginal,
      state.exploration,
      explored,
      new Random(common.seed, "explore", common.round),
    );
    state.tuning = { ...state.tuning, marginal: after.marginal };
    state.exploration = after.exploration;
  }

  async #warmUp(): Promise<number> {
    const { state } = this;
    const [window] = state.course.waiting;
    const { iterations, effort } = window;
    const snapshots = effort ? this.#mostSnapshots : 1;
    const inputs = this.#eachChain({ iterations, snapshots, tuning: tuningFor(window, state.tuning) });
    const observed = await runAll(warmUpTask, inputs, this.#options);
    state.chains = observed.flatMap((own) => own.snapshots.slice(-1));
    const effectiveDraws = this.#plan.ess / (LANES * this.#plan.chains);
    Object.assign(state, afterWindow(state, retuned(this.#problem, state.tuning, window, observed), effectiveDraws));
    if (effort) {
      await this.#learn(
        observed.flatMap((own) => own.snapshots),
        effort,
      );
      await this.#explore();
    }
    return iterations;
  }

  async #learn(snapshots: readonly ChainState[], effort: Effort): Promise<void> {
    const common = this.#nextRound();
    const { problem, tuning } = common;
    const size = Math.max(LEAST_SUBJECTS_PER_TASK, Math.ceil(blockCounts(problem).subjects / LEARNING_TASKS));
    const spread = this.state.course.isExtended ? spreadOf(problem, this.state.chains) : undefined;
    const batches = subjectBatches(problem, size);
    const inputs = batches.map((batch, part) => ({
      ...common,
      ...{ part, effort, spread, problem: batch.problem, tuning: batch.tuning(tuning) },
      snapshots: snapshots.map((snapshot) => batch.snapshot(snapshot)),
    }));
    const learnt = await runAll(learnTask, inputs, this.#options);
    const whole = { surrogates: tuning.surrogates.slice(), proposals: tuning.proposals.slice() };
    for (const [part, batch] of batches.entries()) batch.put(learnt[part], whole);
    const marginal = tuning.marginal && { ...tuning.marginal, axes: axesOf(problem, whole.surrogates) };
    this.state.tuning = { ...tuning, ...whole, marginal };
  }

  #nextRound(): Omit<Round, "part"> {
    const { seed, earlierIterations } = this.#plan;
    return { problem: this.#problem, tuning: this.state.tuning, seed, earlierIterations, round: this.state.round++ };
  }

  #eachChain<Extra>(extra: Extra): (Round & Extra & { state: ChainState })[] {
    const common = this.#nextRound();
    return tabulate(this.#plan.chains, (part) => ({ ...common, part, state: this.state.chains[part], ...extra }));
  }
}
