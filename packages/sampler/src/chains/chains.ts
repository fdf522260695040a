import { placeTables } from "@certeq/model/internal";
import { Machine, type Random } from "@certeq/numeric/internal";
import { HamiltonianMove, type MoveTuning } from "../moves/hamiltonian.ts";
import type { Problem } from "../target/problem.ts";
import { type ByMove, byMove, type ChainState, MOVES, type MoveName, SAVED } from "./chain-state.ts";
import { type KernelName, kernelsOf } from "./kernels.ts";
import { LANES, MemoryLayout, REGIONS, type Region } from "./memory.ts";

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

  /** `observe` is told of each move of the population. */
  iterate(observe?: (name: MoveName, acceptance: number) => void): void {
    const { run } = this;
    run.step(1, 0);
    for (const name of MOVES) {
      if (this.#random.uniform() >= this.#tunings[name].frequency) continue;
      const acceptance = this.#moves[name].run(this.#random);
      observe?.(name, acceptance);
      this.floats.accepted.set(this.#moves[name].accepted);
      run.prepare();
      // Components were summed out until now; the other moves condition on them.
      if (name === "centred") run.drawComponents();
      else run.keepAccepted();
    }
  }

  state(): ChainState {
    const [position, state, surrogates, proposals] = SAVED.map((region) => this.floats[region].slice());
    return { position, state, surrogates, proposals, steps: this.steps.slice(), tunings: this.#tunings };
  }

  #move(name: MoveName): HamiltonianMove {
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
