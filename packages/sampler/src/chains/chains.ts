import { codeSpec, placeTables } from "@certeq/model/internal";
import { Machine, type Random, sum, tabulate } from "@certeq/numeric/internal";
import { HamiltonianMove, type MoveTuning, type Transition } from "../moves/hamiltonian.ts";
import {
  type ByMove,
  byMove,
  POPULATION_MOVES,
  type PopulationMove,
  type ProposalCounts,
  type SubjectMove,
} from "../moves/moves.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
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

/** For each subject: the block of their first occasion, and how many they have. */
function occasionSpans(counts: Int32Array): number[] {
  let end = counts.length;
  return Array.from(counts).flatMap((count) => {
    end += count;
    return [end - count, count];
  });
}

/** Four independent chains, one in each SIMD lane. */
export class Chains {
  readonly layout: MemoryLayout;
  readonly subjectCount: number;
  /** Subjects and then occasions. The last `tableCount` of them have choices. */
  readonly blockCount: number;
  readonly tableCount: number;
  /** Views of the machine's memory. */
  readonly floats: Record<Region, Float32Array>;
  readonly steps: Int32Array;
  /** What `run.record` writes: the variables of the population, of the subjects and of the occasions. */
  readonly draw: readonly Float32Array[];
  readonly run: Record<KernelName, (...args: number[]) => void>;
  readonly #occasionCounts?: Int32Array;
  readonly #random: Random;
  #tunings: ByMove<MoveTuning>;
  #moves: ByMove<HamiltonianMove>;

  constructor(problem: Problem, state: ChainState, random: Random) {
    const { hierarchy, tables, occasionCounts } = problem;
    const layout = new MemoryLayout(hierarchy);
    const { subjects, occasions, blocks } = blockCounts(problem);
    const machine = new Machine(["sampler", hierarchy, codeSpec(hierarchy.model, tables)], "single", () =>
      kernelsOf(problem, layout),
    );
    const sizes = layout.sizes(blocks, tables.scratchVectors);
    const directory = machine.vectors((2 + REGIONS.length) / LANES);
    const addresses = REGIONS.map((region) =>
      region === "streams" ? machine.streams(random) : machine.vectors(sizes[region]),
    );
    const addressOf = (region: Region): number => addresses[REGIONS.indexOf(region)];
    const tableAddresses = placeTables(machine, tables);
    machine.ints(directory, 2 + REGIONS.length).set([subjects, occasions, ...addresses]);
    machine.ints(addressOf("table"), blocks).set(tableAddresses, blocks - tableAddresses.length);
    if (occasionCounts) machine.ints(addressOf("occasions"), 2 * subjects).set(occasionSpans(occasionCounts));
    const views = REGIONS.map((region) => [region, machine.floats(addressOf(region), sizes[region] * LANES)]);

    this.layout = layout;
    this.subjectCount = subjects;
    this.blockCount = blocks;
    this.tableCount = tableAddresses.length;
    this.floats = Object.fromEntries(views);
    this.steps = machine.ints(addressOf("steps"), blocks);
    const { populationDraw, subjectDraws, occasionDraws } = this.floats;
    const subjectsEnd = ({ length }: Float32Array): number => (length / blocks) * subjects;
    this.draw = [
      populationDraw,
      subjectDraws.subarray(0, subjectsEnd(subjectDraws)),
      occasionDraws.subarray(subjectsEnd(occasionDraws)),
    ];
    this.#occasionCounts = occasionCounts;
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

  /** How often an iteration's steps evaluate a table, on average. A subject's step evaluates all of their occasions. */
  get stepsPerTable(): number {
    return sum(this.steps.map((steps, block) => steps * (this.#occasionCounts?.[block] ?? 1))) / this.tableCount;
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
      // Components and lasting preferences have been summed out. The later moves, and the stored draw, are conditional on them.
      if (name === "centred") this.run.drawSummedOut();
    }
    return { subjects, population };
  }

  /** Gives every subject and occasion its steps. Components are summed out, so they must be drawn again before they are used. */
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
