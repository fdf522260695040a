import { linear, type Matrix, type Random, recentResults, tabulate } from "@certeq/numeric/internal";
import { LANES } from "../chains/memory.ts";
import { metropolis } from "./metropolis.ts";
import type { Transition } from "./moves.ts";

/** A density over the first coordinates of `position`. Each array holds one vector of lanes for each entry. */
export interface Target {
  readonly position: Float32Array;
  readonly gradient: Float32Array;
  /** Known up to a constant that may change whenever a move starts. */
  readonly logDensity: Float32Array;
  /** The sizes of the drift just made, and of the kick to come, let a target move further variables. */
  evaluate(isStart: boolean, drifts: Float64Array, kicks: Float64Array): void;
}

export interface MoveTuning {
  readonly mass: Matrix;
  readonly stepSize: number;
  /** The length of a path, in standard deviations of a normal that the mass fits. */
  readonly duration: number;
  /** In warm-up momentum does not persist, since a chain that is still falling toward the posterior would overshoot it. */
  readonly isWarmingUp?: boolean;
  /** The share of iterations that have this move. */
  readonly frequency: number;
}

/** Set by trial. Where steps must be very short, a path is cut off at this many for each unit of its duration. */
const MOST_STEPS_PER_UNIT = 10;
/**
 * Set by trial. Where the density is narrower than elsewhere, the usual steps would all be refused. So this share of paths
 * takes steps up to so many times shorter. That loses little, since the next path carries on.
 */
const [SHORT_SHARE, MOST_SHORTENING] = [0.2, 20];
/** Set by trial: the correlation of a path's first momentum with the last of the path before. */
const PERSISTENCE = 0.95;

/** A factor for the step size, which keeps paths from being periodic. The usual 0.8 to 1.2 is as in Neal (2011). */
const jitter = (random: Random): number =>
  random.uniform() < SHORT_SHARE ? MOST_SHORTENING ** -random.uniform() : 0.8 + 0.4 * random.uniform();

/** The number and size of a path's steps. */
export function pathOf({ stepSize, duration }: MoveTuning): { count: number; stepSize: number } {
  const count = Math.max(1, Math.round(duration / Math.max(1 / MOST_STEPS_PER_UNIT, stepSize)));
  return { count, stepSize: Math.min(stepSize, duration / count) };
}

const recentFactors = recentResults<Float64Array>(4);

/** An upper triangular square root of the inverse mass, row after row. All the tasks of a round have the same. */
const factorOf = (mass: Matrix): Float64Array =>
  recentFactors(mass, () => Float64Array.from(linear.transpose(linear.inverseOfLower(linear.cholesky(mass))).flat()));

/**
 * Hamiltonian Monte Carlo with the leapfrog integrator (Neal 2011), for four subchains in step. Momentum persists from one
 * path to the next, so the population keeps going while the subjects are drawn again in between.
 */
export class HamiltonianMove {
  readonly size: number;
  readonly #factor: Float64Array;
  readonly #path: { count: number; stepSize: number };
  readonly #target: Target;
  readonly #start: Float32Array;
  readonly #startGradient: Float32Array;
  readonly #end: Float32Array;
  readonly #endGradient: Float32Array;
  readonly #momentum: Float64Array;
  readonly #startMomentum: Float64Array;
  /** The position or the gradient. Products are far quicker over arrays of one kind. */
  readonly #doubles: Float64Array;
  readonly #isWarmingUp: boolean;
  #hasMomentum = false;
  readonly #drifts = new Float64Array(LANES);
  readonly #halfKicks = new Float64Array(LANES);
  readonly #kicks = new Float64Array(LANES);

  constructor(target: Target, tuning: MoveTuning) {
    this.size = tuning.mass.length;
    this.#factor = factorOf(tuning.mass);
    this.#path = pathOf(tuning);
    this.#isWarmingUp = tuning.isWarmingUp ?? false;
    this.#target = target;
    this.#start = new Float32Array(target.position.length);
    this.#end = new Float32Array(target.position.length);
    this.#momentum = new Float64Array(this.size * LANES);
    this.#startMomentum = new Float64Array(this.size * LANES);
    this.#doubles = new Float64Array(target.position.length);
    this.#startGradient = new Float32Array(target.gradient.length);
    this.#endGradient = new Float32Array(target.gradient.length);
  }

  run(random: Random): Transition {
    const target = this.#target;
    this.#start.set(target.position);
    for (let lane = 0; lane < LANES; lane++) {
      // With these sizes a step is an exact rotation on a normal that the mass fits, so only the misfit costs energy.
      const angle = this.#path.stepSize * jitter(random);
      this.#drifts[lane] = Math.sin(angle);
      this.#halfKicks[lane] = Math.tan(angle / 2);
      this.#kicks[lane] = 2 * this.#halfKicks[lane];
    }
    target.evaluate(true, this.#drifts, this.#halfKicks);
    this.#startGradient.set(target.gradient);
    this.#refreshMomentum(random);
    const startEnergies = tabulate(LANES, (lane) => this.#energyOf(lane));
    this.#leapfrog(this.#path.count);
    const logRatios = startEnergies.map((energy, lane) => energy - this.#energyOf(lane));
    const outcomes = metropolis(logRatios, target.position, this.#start, random);
    for (const [lane, { accepted }] of outcomes.entries()) if (!accepted) this.#turnBack(lane);
    this.#end.set(target.position);
    this.#endGradient.set(target.gradient);
    return { outcomes, start: this.#start, end: this.#end, gradients: [this.#startGradient, this.#endGradient] };
  }

  #refreshMomentum(random: Random): void {
    const [momentum, kept] = [this.#momentum, this.#hasMomentum && !this.#isWarmingUp ? PERSISTENCE : 0];
    const fresh = Math.sqrt(1 - kept ** 2);
    for (let i = 0; i < momentum.length; i++) momentum[i] = kept * momentum[i] + fresh * random.normal();
    this.#startMomentum.set(momentum);
    this.#hasMomentum = true;
  }

  /** With momentum that persists, a rejection is valid only if the subchain turns back. */
  #turnBack(lane: number): void {
    for (let i = lane; i < this.#momentum.length; i += LANES) this.#momentum[i] = -this.#startMomentum[i];
  }

  /** A half kick, then drifts and whole kicks in turn, and a last half kick. */
  #leapfrog(count: number): void {
    this.#kick(this.#halfKicks);
    for (let remaining = count; remaining > 0; remaining--) {
      const kicks = remaining > 1 ? this.#kicks : this.#halfKicks;
      this.#drift();
      this.#target.evaluate(false, this.#drifts, kicks);
      this.#kick(kicks);
    }
  }

  #energyOf(lane: number): number {
    let kinetic = 0;
    for (let i = lane; i < this.#momentum.length; i += LANES) kinetic += this.#momentum[i] * this.#momentum[i];
    return kinetic / 2 - this.#target.logDensity[lane];
  }

  #drift(): void {
    this.#doubles.set(this.#target.position);
    this.#addProduct(this.#doubles, this.#momentum, false, this.#drifts);
    this.#target.position.set(this.#doubles);
  }

  #kick(sizes: Float64Array): void {
    this.#doubles.set(this.#target.gradient);
    this.#addProduct(this.#momentum, this.#doubles, true, sizes);
  }

  /** Adds step * factor * source. */
  #addProduct(sum: Float64Array, source: Float64Array, isTransposed: boolean, steps: Float64Array): void {
    const [factor, size] = [this.#factor, this.size];
    const rowStride = isTransposed ? 1 : size;
    const columnStride = isTransposed ? size : 1;
    for (let i = 0; i < size; i++) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let j = isTransposed ? 0 : i, end = isTransposed ? i + 1 : size; j < end; j++) {
        const entry = factor[i * rowStride + j * columnStride];
        a += entry * source[LANES * j];
        b += entry * source[LANES * j + 1];
        c += entry * source[LANES * j + 2];
        d += entry * source[LANES * j + 3];
      }
      sum[LANES * i] += steps[0] * a;
      sum[LANES * i + 1] += steps[1] * b;
      sum[LANES * i + 2] += steps[2] * c;
      sum[LANES * i + 3] += steps[3] * d;
    }
  }
}
