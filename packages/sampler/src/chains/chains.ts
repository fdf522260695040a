import { placeTables } from "@certeq/model/internal";
import { Machine, type Random, tabulate } from "@certeq/numeric/internal";
import { HamiltonianMove, type MoveTuning, type Transition } from "../moves/hamiltonian.ts";
import {
  type ByMove,
  byMove,
  POPULATION_MOVES,
  type PopulationMove,
  type ProposalCounts,
  type SubjectMove,
} from "../moves/moves.ts";
import type { Problem } from "../target/problem.ts";
import { type ChainState, SAVED } from "./chain-state.ts";
import { type KernelName, kernelsOf } from "./kernels.ts";
import { LANES, MemoryLayout, REGIONS, type Region } from "./memory.ts";

/** What happened in one iteration. */
export interface Iteration {
  /** For each lane, over all subjects. */
  readonly subjects: Record<SubjectMove, readonly ProposalCounts[]>;
  /** The moves that were made. */
  readonly population: Partial<Record<PopulationMove, Transition>>;
}

/** Four independent chains, one in each SIMD lane. */
export class Chains {
  readonly layout: MemoryLayout;
  readonly subjectCount: number;
  /** Views of the machine's memory. */
  readonly floats: Record<Region, Float32Array>;
  readonly steps: Int32Array;
  readonly run: Record<KernelName, (...args: number[]) => void>;
  readonly #random: Random;
  #tunings: ByMove<MoveTuning>;
  #moves: ByMove<HamiltonianMove>;

  constructor(problem: Problem, state: ChainState, random: Random) {
    const { hierarchy, tables } = problem;
    const layout = new MemoryLayout(hierarchy);
    const subjects = tables.starts.length;
    const machine = new Machine(["sampler", hierarchy, tables.terms], "single", () => kernelsOf(problem, layout));
    const sizes = layout.sizes(subjects, tables.scratchVectors);
    const directory = machine.vectors((1 + REGIONS.length) / LANES);
    const addresses = REGIONS.map((region) =>
      region === "streams" ? machine.streams(random) : machine.vectors(sizes[region]),
    );
    const addressOf = (region: Region): number => addresses[REGIONS.indexOf(region)];
    const tableAddresses = placeTables(machine, tables);
    machine.ints(directory, 1 + REGIONS.length).set([subjects, ...addresses]);
    machine.ints(addressOf("table"), subjects).set(tableAddresses);
    const views = REGIONS.map((region) => [region, machine.floats(addressOf(region), sizes[region] * LANES)]);

    this.layout = layout;
    this.subjectCount = subjects;
    this.floats = Object.fromEntries(views);
    this.steps = machine.ints(addressOf("steps"), subjects);
    this.run = machine.run;
    this.#random = random;
    this.floats.covariates.set(problem.covariates);
    for (const region of SAVED) this.floats[region].set(state[region]);
    this.steps.set(state.steps);
    this.#tunings = state.tunings;
    this.#moves = byMove((name) => this.#move(name));
    this.run.prepare();
  }

  get moves(): ByMove<HamiltonianMove> {
    return this.#moves;
  }

  get tunings(): ByMove<MoveTuning> {
    return this.#tunings;
  }

  retune(tunings: ByMove<MoveTuning>): void {
    this.#tunings = tunings;
    this.#moves = byMove((name) => this.#move(name));
  }

  /** One iteration of the sampler. Whether a move is made never depends on where the chains are. */
  iterate(): Iteration {
    const subjects = this.updateSubjects();
    const population: Iteration["population"] = {};
    for (const name of POPULATION_MOVES) {
      if (this.#random.uniform() < this.#tunings[name].frequency) population[name] = this.updatePopulation(name);
      // Components have been summed out so far. The later moves, and the stored draw, are conditional on them.
      if (name === "centred") this.run.drawComponents();
    }
    return { subjects, population };
  }

  /** Gives every subject their steps. Components are summed out, so they must be drawn again before they are used. */
  updateSubjects(): Iteration["subjects"] {
    const { stepCounts } = this.floats;
    stepCounts.fill(0);
    this.run.step(1, 0);
    const byLane = (move: number): ProposalCounts[] =>
      tabulate(LANES, (lane) => ({
        proposals: stepCounts[2 * move * LANES + lane],
        accepted: stepCounts[(2 * move + 1) * LANES + lane],
        divergences: 0,
      }));
    return { independence: byLane(0), randomWalk: byLane(1) };
  }

  updatePopulation(name: PopulationMove): Transition {
    const transition = this.#moves[name].run(this.#random);
    this.run.prepare();
    if (name !== "centred") {
      for (let lane = 0; lane < LANES; lane++) this.floats.accepted[lane] = Number(transition.outcomes[lane].accepted);
      this.run.keepAccepted();
    }
    return transition;
  }

  state(): ChainState {
    const [position, state, surrogates, proposals] = SAVED.map((region) => this.floats[region].slice());
    return { position, state, surrogates, proposals, steps: this.steps.slice(), tunings: this.#tunings };
  }

  #move(name: PopulationMove): HamiltonianMove {
    const { run } = this;
    const { position, gradient, logTarget, drift, kick } = this.floats;
    const evaluate = (isStart: boolean, steps: Float64Array, share: number): void => {
      for (let lane = 0; lane < LANES; lane++) {
        drift[lane] = name === "joint" ? steps[lane] : 0;
        kick[lane] = share * drift[lane];
      }
      run.prepare();
      run[name === "centred" ? "centredTarget" : "standardisedTarget"](Number(isStart));
      run.addPrior();
    };
    return new HamiltonianMove({ position, gradient, logDensity: logTarget, evaluate }, this.#tunings[name]);
  }
}
