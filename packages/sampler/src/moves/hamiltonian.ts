import type { Random } from "@certeq/numeric";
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

/** A path whose steps must be shorter than this is cut short, to bound its cost. */
const LEAST_FULL_STEP = 0.29;

/** Hamiltonian Monte Carlo for four chains in step. */
export class HamiltonianMove {
  stepSize: number;
  /** After a move: 1 or 0 for each lane. */
  readonly accepted = new Float32Array(LANES);
  /** After a move: the gradient where it started. */
  readonly startGradient: Float32Array;
  readonly size: number;
  readonly #factor: Float64Array;
  readonly #duration: number;
  readonly #target: Target;
  /** After a move: the position where it started. */
  readonly start: Float32Array;
  readonly #momentum: Float64Array;
  readonly #steps = new Float64Array(LANES);
  readonly #energy = new Float64Array(LANES);

  constructor(target: Target, { factor, stepSize, duration }: MoveTuning) {
    this.size = Math.round(Math.sqrt(factor.length));
    this.stepSize = stepSize;
    this.#factor = factor;
    this.#duration = duration;
    this.#target = target;
    this.start = new Float32Array(target.position.length);
    this.#momentum = new Float64Array(this.size * LANES);
    this.startGradient = new Float32Array(target.gradient.length);
  }

  get stepCount(): number {
    return Math.ceil(this.#duration / Math.max(LEAST_FULL_STEP, this.stepSize));
  }

  /** Returns the mean probability of acceptance. */
  run(random: Random): number {
    const target = this.#target;
    const { position } = target;
    this.start.set(position);
    for (let lane = 0; lane < LANES; lane++) {
      // Now and then a far shorter step frees a chain from a place that is narrower than the rest.
      const jitter = random.uniform() < 0.05 ? 10 ** (-2 * random.uniform()) : 0.8 + 0.4 * random.uniform();
      this.#steps[lane] = this.stepSize * jitter;
    }
    target.evaluate(true, this.#steps, 0.5);
    this.startGradient.set(target.gradient);
    for (let i = 0; i < this.#momentum.length; i++) this.#momentum[i] = random.normal();
    for (let lane = 0; lane < LANES; lane++) this.#energy[lane] = this.#energyOf(lane);
    const count = this.stepCount;
    for (let step = 1; step <= count; step++) {
      this.#kick(step === 1 ? 0.5 : 1);
      this.#drift();
      target.evaluate(false, this.#steps, step === count ? 0.5 : 1);
    }
    this.#kick(0.5);
    let chances = 0;
    for (let lane = 0; lane < LANES; lane++) {
      const gain = this.#energy[lane] - this.#energyOf(lane);
      const chance = Number.isFinite(gain) ? Math.min(1, Math.exp(gain)) : 0;
      chances += chance;
      this.accepted[lane] = Number(random.uniform() < chance);
      if (this.accepted[lane] === 0) for (let i = lane; i < position.length; i += LANES) position[i] = this.start[i];
    }
    return chances / LANES;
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
