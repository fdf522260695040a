import { codeSpec, placeTables } from "@certeq/model/internal";
import { Machine, type Random, tabulate } from "@certeq/numeric/internal";
import { HamiltonianMove, type Target } from "../moves/hamiltonian.ts";
import { MarginalMove } from "../moves/marginal.ts";
import {
  type ByHamiltonian,
  byHamiltonian,
  HAMILTONIAN_MOVES,
  type HamiltonianName,
  type PopulationMove,
  type ProposalCounts,
  type SubjectMove,
  type Transition,
} from "../moves/moves.ts";
import { Pools } from "../moves/pools.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
import type { ChainState } from "./chain-state.ts";
import { type KernelName, kernelsOf } from "./kernels.ts";
import { LANES, type MemoryLayout, memoryLayoutOf, REGIONS, type Region } from "./memory.ts";
import { LEARNT, type Tuning } from "./tuning.ts";

/** What happened in one iteration. */
export interface Iteration {
  /** For each lane, over all subjects. */
  readonly subjects?: Record<SubjectMove, readonly ProposalCounts[]>;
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

/** The four independent subchains of one chain, one in each SIMD lane. */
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
  readonly marginal?: MarginalMove;
  readonly #machine: Machine<KernelName>;
  readonly #moves: ByHamiltonian<HamiltonianMove>;
  readonly #tuning: Tuning;
  readonly #random: Random;

  constructor(problem: Problem, tuning: Tuning, state: ChainState, random: Random) {
    const { hierarchy, tables, occasionCounts, patterns } = problem;
    const layout = memoryLayoutOf(hierarchy, tuning.ridge.length > 0);
    const { subjects, occasions, blocks } = blockCounts(problem);
    const key = [
      "sampler",
      hierarchy,
      layout.anchorCount,
      codeSpec(hierarchy.model, tables),
      patterns && codeSpec(hierarchy.model, patterns.battery),
    ];
    const machine = new Machine(key, "single", () => kernelsOf(problem, layout));
    const sizes = layout.sizes(blocks, Math.max(tables.scratchVectors, patterns?.battery.scratchVectors ?? 0));
    const directory = machine.vectors((2 + REGIONS.length) / LANES);
    const addresses = REGIONS.map((region) =>
      region === "streams" ? machine.streams(random) : machine.vectors(sizes[region]),
    );
    const addressOf = (region: Region): number => addresses[REGIONS.indexOf(region)];
    const tableAddresses = placeTables(machine, tables);
    const pools =
      patterns &&
      tuning.marginal &&
      new Pools(machine as Machine, layout, { ...problem, patterns }, tuning.marginal, random);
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
    this.#machine = machine;
    this.run = machine.run;
    this.#random = random;
    this.floats.covariates.set(problem.covariates);
    for (const region of [...LEARNT, "ridge"] as const) this.floats[region].set(tuning[region]);
    this.steps.set(tuning.steps);
    this.#tuning = tuning;
    if (pools && tuning.marginal)
      this.marginal = new MarginalMove({ ...this.floats, ...this.run }, pools, tuning.marginal);
    this.#moves = byHamiltonian((name) => new HamiltonianMove(this.targetOf(name), tuning.moves[name]));
    this.moveTo(state);
  }

  /** Runs `work`, whose result must hold no view of the chains, and then gives up their memory. */
  finishWith<Result>(work: (chains: Chains) => Result): Result {
    const result = work(this);
    this.#machine.release();
    return result;
  }

  moveTo({ position, state }: ChainState): void {
    this.floats.position.set(position);
    this.floats.state.set(state);
    this.run.prepare();
  }

  /** One iteration of the sampler. Whether a move is made never depends on where the chains are. */
  iterate(): Iteration {
    const { sweeps, moves } = this.#tuning;
    const population: Iteration["population"] = { marginal: this.updateMarginally() };
    if (this.#random.uniform() > sweeps) return { population };
    const subjects = this.updateSubjects();
    for (const name of HAMILTONIAN_MOVES) {
      if (this.#random.uniform() < moves[name].frequency) population[name] = this.updatePopulation(name);
      // Components and lasting preferences have been summed out. The later moves, and the stored draw, are conditional on them.
      if (name === "centred") this.run.drawSummedOut();
    }
    return { subjects, population };
  }

  updateMarginally(): Transition | undefined {
    const transition = this.marginal?.run(this.#random);
    if (transition) this.run.prepare();
    return transition;
  }

  /** Gives every subject and occasion its steps. Components are summed out, so they must be drawn again before they are used. */
  updateSubjects(): NonNullable<Iteration["subjects"]> {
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

  /** So many iterations' worth of steps with the population fixed, from parameters that were set from outside. */
  redrawSubjects(repeats: number): void {
    this.run.refresh();
    this.run.step(repeats, 0);
    this.run.drawSummedOut();
  }

  updatePopulation(name: HamiltonianName): Transition {
    const transition = this.#moves[name].run(this.#random);
    this.run.prepare();
    if (name !== "centred") {
      for (let lane = 0; lane < LANES; lane++) this.floats.accepted[lane] = Number(transition.outcomes[lane].accepted);
      this.run.keepAccepted();
    }
    return transition;
  }

  state(): ChainState {
    return { position: this.floats.position.slice(), state: this.floats.state.slice() };
  }

  targetOf(name: HamiltonianName): Target {
    const { run } = this;
    const { position, gradient, logTarget, drift, kick } = this.floats;
    const evaluate = (isStart: boolean, drifts: Float64Array, kicks: Float64Array): void => {
      for (let lane = 0; lane < LANES; lane++) {
        drift[lane] = name === "joint" ? drifts[lane] : 0;
        kick[lane] = name === "joint" ? kicks[lane] : 0;
      }
      run.prepare();
      run[name === "centred" ? "centredTarget" : "standardisedTarget"](Number(isStart));
      run.addPrior();
    };
    return { position, gradient, logDensity: logTarget, evaluate };
  }
}
