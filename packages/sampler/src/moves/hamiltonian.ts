import { type Random, tabulate } from "@certeq/numeric";
import { LANES } from "../chains/memory.ts";

/** A density over the first coordinates of `position`. Each array holds one vector of lanes for each entry. */
export interface Target {
  readonly position: Float32Array;
  readonly gradient: Float32Array;
  /** Known up to a constant that may change whenever a move starts. */
  readonly logDensity: Float32Array;
  /** `steps` and `kick`, the share of a step that the gradient is about to act for, let a target move further variables. */
  evaluate(isStart: boolean, steps: Float64Array, kick: number): void;
}

export interface MoveTuning {
  /** A square root of the inverse mass, row after row. */
  readonly factor: Float64Array;
  readonly stepSize: number;
  /** The length of a path, in standard deviations of a normal that the mass fits. */
  readonly duration: number;
  /** The share of iterations that have this move. */
  readonly frequency: number;
}

/** What one update did to one chain. */
export interface Outcome {
  readonly acceptanceProbability: number;
  readonly accepted: boolean;
  /** The error in energy was huge or not finite: the path met curvature that its step could not follow, or left the support. */
  readonly divergent: boolean;
}

/** What one update did. Its arrays are good until the same move runs again. */
export interface Transition {
  /** One for each lane. */
  readonly outcomes: readonly Outcome[];
  readonly start: Float32Array;
  readonly startGradient: Float32Array;
  /** Equal to `start` in the lanes that rejected. */
  readonly end: Float32Array;
}

/** The error in energy beyond which a path has diverged: the bound of Hoffman and Gelman (2014), which Stan uses. */
const DIVERGENT_ERROR = 1000;
/** Set by trial. A path whose steps must be shorter than this is cut short, to bound its cost. */
const LEAST_FULL_STEP = 0.29;
/** Set by trial. Now and then a step up to 100 times shorter frees a chain from a place that is narrower than the rest. */
const SHORT_STEP_SHARE = 0.05;

/** A factor for the step size, which keeps paths from being periodic. The usual 0.8 to 1.2 is as in Neal (2011). */
const jitter = (random: Random): number =>
  random.uniform() < SHORT_STEP_SHARE ? 10 ** (-2 * random.uniform()) : 0.8 + 0.4 * random.uniform();

/** Hamiltonian Monte Carlo with the leapfrog integrator (Neal 2011), for four chains in step. */
export class HamiltonianMove {
  stepSize: number;
  readonly size: number;
  readonly #factor: Float64Array;
  readonly #duration: number;
  readonly #target: Target;
  readonly #start: Float32Array;
  readonly #startGradient: Float32Array;
  readonly #end: Float32Array;
  readonly #momentum: Float64Array;
  readonly #steps = new Float64Array(LANES);

  constructor(target: Target, { factor, stepSize, duration }: MoveTuning) {
    this.size = Math.round(Math.sqrt(factor.length));
    this.stepSize = stepSize;
    this.#factor = factor;
    this.#duration = duration;
    this.#target = target;
    this.#start = new Float32Array(target.position.length);
    this.#end = new Float32Array(target.position.length);
    this.#momentum = new Float64Array(this.size * LANES);
    this.#startGradient = new Float32Array(target.gradient.length);
  }

  get stepCount(): number {
    return Math.ceil(this.#duration / Math.max(LEAST_FULL_STEP, this.stepSize));
  }

  run(random: Random): Transition {
    const target = this.#target;
    this.#start.set(target.position);
    for (let lane = 0; lane < LANES; lane++) this.#steps[lane] = this.stepSize * jitter(random);
    target.evaluate(true, this.#steps, 0.5);
    this.#startGradient.set(target.gradient);
    for (let i = 0; i < this.#momentum.length; i++) this.#momentum[i] = random.normal();
    const startEnergies = tabulate(LANES, (lane) => this.#energyOf(lane));
    this.#leapfrog();
    const outcomes = startEnergies.map((energy, lane) => this.#decide(lane, this.#energyOf(lane) - energy, random));
    this.#end.set(target.position);
    return { outcomes, start: this.#start, startGradient: this.#startGradient, end: this.#end };
  }

  /** A half kick, then drifts and whole kicks in turn, and a last half kick. */
  #leapfrog(): void {
    const count = this.stepCount;
    for (let step = 1; step <= count; step++) {
      this.#kick(step === 1 ? 0.5 : 1);
      this.#drift();
      this.#target.evaluate(false, this.#steps, step === count ? 0.5 : 1);
    }
    this.#kick(0.5);
  }

  /** The Metropolis rule. A lane that rejects goes back to its start. */
  #decide(lane: number, energyError: number, random: Random): Outcome {
    const divergent = !Number.isFinite(energyError) || energyError > DIVERGENT_ERROR;
    const acceptanceProbability = divergent ? 0 : Math.min(1, Math.exp(-energyError));
    const accepted = random.uniform() < acceptanceProbability;
    const { position } = this.#target;
    if (!accepted) for (let i = lane; i < position.length; i += LANES) position[i] = this.#start[i];
    return { acceptanceProbability, accepted, divergent };
  }

  #energyOf(lane: number): number {
    let kinetic = 0;
    for (let i = lane; i < this.#momentum.length; i += LANES) kinetic += this.#momentum[i] * this.#momentum[i];
    return kinetic / 2 - this.#target.logDensity[lane];
  }

  #kick(share: number): void {
    this.#addProduct(this.#momentum, this.#target.gradient, 1, this.size, share);
  }

  #drift(): void {
    this.#addProduct(this.#target.position, this.#momentum, this.size, 1, 1);
  }

  /** Adds step * factor * source, with the factor transposed or not as the strides say. */
  #addProduct(
    sum: Float32Array | Float64Array,
    source: Float32Array | Float64Array,
    rowStride: number,
    columnStride: number,
    share: number,
  ): void {
    const [factor, steps, size] = [this.#factor, this.#steps, this.size];
    for (let i = 0; i < size; i++) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let j = 0; j < size; j++) {
        const entry = factor[i * rowStride + j * columnStride];
        a += entry * source[LANES * j];
        b += entry * source[LANES * j + 1];
        c += entry * source[LANES * j + 2];
        d += entry * source[LANES * j + 3];
      }
      sum[LANES * i] += share * steps[0] * a;
      sum[LANES * i + 1] += share * steps[1] * b;
      sum[LANES * i + 2] += share * steps[2] * c;
      sum[LANES * i + 3] += share * steps[3] * d;
    }
  }
}
