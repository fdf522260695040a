import { codeSpec, logLikelihoodCode, placeTables, scoringCode } from "@certeq/model";
import { type Int, type Kernel, type KernelBody, Machine, type Random, tabulate } from "@certeq/numeric";
import * as z from "zod";
import { climb } from "./climb.ts";
import { HamiltonianMove, type MoveTuning } from "./hamiltonian.ts";
import { LANES, REGIONS, type Region, Shape } from "./memory.ts";
import { addPrior, carrySubjects, holdSubjects, keepCarried, preparePopulation } from "./population-kernels.ts";
import type { Problem } from "./problem.ts";
import { Scene } from "./scene.ts";
import { stepSubjects } from "./step-subjects.ts";
import { drawComponents, refreshLikelihoods, tallySubjects } from "./subject-kernels.ts";
import { recordDraw } from "./variables.ts";

/** How the population moves: each move's tuning, and the share of iterations that have a carrying move. */
export interface PopulationTuning {
  readonly hold: MoveTuning;
  readonly carry: MoveTuning;
  readonly carryChance: number;
}

/** The regions that hold where the chains are, and what warm-up has learnt of each subject. */
const SAVED = ["position", "state", "standIns", "proposals"] as const;

/** All that four chains need to go on. */
export interface ChainState extends PopulationTuning, Record<(typeof SAVED)[number], Float32Array> {
  /** For each subject, the steps in one iteration. */
  readonly steps: Int32Array;
}

const floats = z.instanceof(Float32Array);
const tuning = z.object({ factor: z.instanceof(Float64Array), stepSize: z.number().positive() });

export const chainStateSchema: z.ZodType<ChainState> = z.object({
  position: floats,
  state: floats,
  standIns: floats,
  proposals: floats,
  steps: z.instanceof(Int32Array),
  hold: tuning,
  carry: tuning,
  carryChance: z.number(),
});

type KernelName =
  | "prepare"
  | "addPrior"
  | "hold"
  | "carry"
  | "keepCarried"
  | "step"
  | "refresh"
  | "drawComponents"
  | "tally"
  | "climb"
  | "record";

function kernelsOf({ hierarchy, tables }: Problem, shape: Shape): Record<KernelName, KernelBody> {
  const spec = codeSpec(hierarchy.model, tables);
  const plain =
    (write: (scene: Scene) => void) =>
    (k: Kernel): void =>
      write(new Scene(k, shape));
  const likelihood =
    (depth: 0 | 1 | 2) =>
    (k: Kernel, table: Int): void => {
      const scene = new Scene(k, shape);
      const input = { table, scratch: scene.at("scratch"), theta: scene.at("theta") };
      k.storeAll(
        scene.at("likelihood"),
        depth === 0 ? [logLikelihoodCode(k, spec, input)] : scoringCode(k, spec, input, depth === 2),
      );
    };
  const called = { logLikelihood: likelihood(0), score: likelihood(1), information: likelihood(2) };
  return {
    ...called,
    prepare: plain(preparePopulation),
    addPrior: plain(addPrior),
    hold: (k, isStart) => holdSubjects(new Scene(k, shape), isStart),
    carry: (k, isStart) => carrySubjects(new Scene(k, shape), isStart),
    keepCarried: plain(keepCarried),
    step: (k, repeats, isTraining) => stepSubjects(new Scene(k, shape), repeats, isTraining),
    refresh: plain(refreshLikelihoods),
    drawComponents: plain(hierarchy.components > 1 ? drawComponents : () => {}),
    climb: (k, isScattered) => climb(new Scene(k, shape), isScattered),
    tally: plain(tallySubjects),
    record: plain(recordDraw),
  };
}

/** Four independent chains, one in each SIMD lane. */
export class Chains {
  readonly shape: Shape;
  readonly subjectCount: number;
  /** Views of the machine's memory. */
  readonly floats: Record<Region, Float32Array>;
  readonly steps: Int32Array;
  readonly run: Record<KernelName, (...args: number[]) => void>;
  readonly #random: Random;
  #tunings: PopulationTuning;
  hold!: HamiltonianMove;
  carry!: HamiltonianMove;

  constructor(problem: Problem, state: ChainState, random: Random) {
    const { hierarchy, tables } = problem;
    const shape = new Shape(hierarchy);
    const subjects = tables.starts.length;
    const machine = new Machine(["sampler", hierarchy, tables.terms], "single", () => kernelsOf(problem, shape));
    const sizes = shape.sizes(subjects, tables.scratchVectors);
    const directory = machine.vectors((1 + REGIONS.length) / LANES);
    const addresses = REGIONS.map((region) => machine.vectors(sizes[region]));
    const addressOf = (region: Region): number => addresses[REGIONS.indexOf(region)];
    const tableAddresses = placeTables(machine, tables);
    machine.ints(directory, 1 + REGIONS.length).set([subjects, ...addresses]);
    machine.ints(addressOf("table"), subjects).set(tableAddresses);
    machine.ints(addressOf("streams"), 4 * LANES).set(tabulate(4 * LANES, () => random.uint32()));
    const views = REGIONS.map((region) => [region, machine.floats(addressOf(region), sizes[region] * LANES)]);

    this.shape = shape;
    this.subjectCount = subjects;
    this.floats = Object.fromEntries(views);
    this.steps = machine.ints(addressOf("steps"), subjects);
    this.run = machine.run;
    this.#random = random;
    this.#tunings = state;
    this.floats.covariates.set(problem.covariates);
    for (const region of SAVED) this.floats[region].set(state[region]);
    this.steps.set(state.steps);
    this.retune(state);
    this.run.prepare();
  }

  retune(tunings: PopulationTuning): void {
    const { position, gradient, logTarget } = this.floats;
    const move = (name: "hold" | "carry"): HamiltonianMove => {
      const evaluate = (isStart: boolean): void => {
        this.run.prepare();
        this.run[name](Number(isStart));
        this.run.addPrior();
      };
      return new HamiltonianMove({ position, gradient, logDensity: logTarget, evaluate }, tunings[name]);
    };
    this.#tunings = { hold: tunings.hold, carry: tunings.carry, carryChance: tunings.carryChance };
    this.hold = move("hold");
    this.carry = move("carry");
  }

  /** `observe` is told of each move of the population. */
  iterate(observe?: (move: "hold" | "carry", acceptance: number) => void): void {
    const { run } = this;
    run.step(1, 0);
    const held = this.hold.run(this.#random);
    observe?.("hold", held);
    run.prepare();
    run.drawComponents();
    if (this.#random.uniform() >= this.#tunings.carryChance) return;
    const carried = this.carry.run(this.#random);
    observe?.("carry", carried);
    this.floats.accepted.set(this.carry.accepted);
    run.keepCarried();
    run.prepare();
  }

  state(): ChainState {
    const [position, state, standIns, proposals] = SAVED.map((region) => this.floats[region].slice());
    return { position, state, standIns, proposals, steps: this.steps.slice(), ...this.#tunings };
  }
}
