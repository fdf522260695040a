import { codeSpec, logLikelihoodCode, placeTables, scoringCode } from "@certeq/model";
import { type Int, type Kernel, type KernelBody, Machine, type Random, tabulate } from "@certeq/numeric";
import * as z from "zod";
import { HamiltonianMove, type MoveTuning } from "./hamiltonian.ts";
import { LANES, REGIONS, type Region, Shape } from "./memory.ts";
import { addPrior, carrySubjects, holdSubjects, keepCarried, preparePopulation } from "./population-kernels.ts";
import type { Problem } from "./problem.ts";
import { Scene } from "./scene.ts";
import { drawComponents, refreshLikelihoods, stepSubjects, tallySubjects } from "./subject-kernels.ts";
import { recordDraw, variableCounts } from "./variables.ts";

/** All that four chains need to go on. Warm-up sets the last four fields; afterwards they never change. */
export interface ChainState {
  readonly position: Float32Array;
  readonly subjects: Float32Array;
  readonly standIns: Float32Array;
  /** For each subject, the steps in one iteration. */
  readonly steps: Int32Array;
  readonly hold: MoveTuning;
  readonly carry: MoveTuning;
}

const floats = z.instanceof(Float32Array);
const tuning = z.object({ factor: z.instanceof(Float64Array), stepSize: z.number().positive() });

export const chainStateSchema: z.ZodType<ChainState> = z.object({
  position: floats,
  subjects: floats,
  standIns: floats,
  steps: z.instanceof(Int32Array),
  hold: tuning,
  carry: tuning,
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
    step: plain(stepSubjects),
    refresh: plain(refreshLikelihoods),
    drawComponents: plain(hierarchy.components > 1 ? drawComponents : () => {}),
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
  #tunings: Pick<ChainState, "hold" | "carry">;
  hold!: HamiltonianMove;
  carry!: HamiltonianMove;

  constructor(problem: Problem, state: ChainState, random: Random) {
    const { hierarchy, tables } = problem;
    const shape = new Shape(hierarchy);
    const subjects = tables.starts.length;
    const machine = new Machine(["sampler", hierarchy, tables.terms], "single", () => kernelsOf(problem, shape));
    const { population, perSubject } = variableCounts(hierarchy);
    const sizes = shape.sizes(subjects, tables.scratchVectors, population + subjects * perSubject);
    const directory = machine.vectors((1 + REGIONS.length) / LANES);
    const addresses = REGIONS.map((region) => machine.vectors(sizes[region]));
    const addressOf = (region: Region): number => addresses[REGIONS.indexOf(region)];
    const tableAddresses = placeTables(machine, tables);
    machine.ints(directory, 1 + REGIONS.length).set([subjects, ...addresses]);
    machine.ints(addressOf("tables"), subjects).set(tableAddresses);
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
    for (const region of ["position", "subjects", "standIns"] as const) this.floats[region].set(state[region]);
    this.steps.set(state.steps);
    this.retune(state);
    this.run.prepare();
  }

  retune(tunings: Pick<ChainState, "hold" | "carry">): void {
    const { position, gradient, logTarget } = this.floats;
    const move = (name: "hold" | "carry"): HamiltonianMove => {
      const evaluate = (isStart: boolean): void => {
        this.run.prepare();
        this.run[name](Number(isStart));
        this.run.addPrior();
      };
      return new HamiltonianMove({ position, gradient, logDensity: logTarget, evaluate }, tunings[name]);
    };
    this.#tunings = { hold: tunings.hold, carry: tunings.carry };
    this.hold = move("hold");
    this.carry = move("carry");
  }

  /** Returns the acceptance rates of the two moves of the population. */
  iterate(): { hold: number; carry: number } {
    const { run } = this;
    run.step();
    const hold = this.hold.run(this.#random);
    run.prepare();
    run.drawComponents();
    const carry = this.carry.run(this.#random);
    this.floats.accepted.set(this.carry.accepted);
    run.keepCarried();
    run.prepare();
    return { hold, carry };
  }

  state(): ChainState {
    const { position, subjects, standIns } = this.floats;
    return {
      position: position.slice(),
      subjects: subjects.slice(),
      standIns: standIns.slice(),
      steps: this.steps.slice(),
      ...this.#tunings,
    };
  }
}
