import { linear, type Matrix, mean, median, symmetricFrom, tabulate } from "@certeq/numeric/internal";
import { LANES } from "../chains/memory.ts";
import type { HamiltonianMove, MoveTuning } from "../moves/hamiltonian.ts";

export function factorFor(mass: Matrix): Float64Array {
  return Float64Array.from(linear.transpose(linear.inverseOfLower(linear.cholesky(mass))).flat());
}

const TARGET_ACCEPTANCE = 0.8;
const LONGEST_STEP = 1.2;
/** With a new mass, the search for a step size starts no lower than this. */
const RESTART_STEP = 0.4;

/** Watches a move through one window of warm-up. It adapts the step size at once, and the mass at the end. */
export class MoveTuner {
  readonly #move: HamiltonianMove;
  readonly #position: Float32Array;
  readonly #logSteps: number[] = [];
  /** One row for each move of each lane. */
  readonly #gradients: number[][] = [];
  readonly #jumps: number[][] = [];
  readonly positions: number[][] = [];

  constructor(move: HamiltonianMove, position: Float32Array) {
    this.#move = move;
    this.#position = position;
  }

  observe(acceptance: number): void {
    const move = this.#move;
    const rate = 2 / (this.#logSteps.length + 2) ** 0.6;
    move.stepSize = Math.min(LONGEST_STEP, move.stepSize * Math.exp(rate * (acceptance - TARGET_ACCEPTANCE)));
    this.#logSteps.push(Math.log(move.stepSize));
    for (let lane = 0; lane < LANES; lane++) {
      const own = (vectors: Float32Array): number[] =>
        tabulate(vectors.length / LANES, (i) => vectors[LANES * i + lane]);
      const gradient = own(move.startGradient).slice(0, move.size);
      if (gradient.every(Number.isFinite)) this.#gradients.push(gradient);
      this.positions.push(own(this.#position));
      this.#jumps.push(linear.minus(own(this.#position), own(move.start)));
    }
  }

  /** For each coordinate. */
  meanSquaredJumps(): number[] {
    return linear.transpose(this.#jumps).map((jumps) => linear.dot(jumps, jumps) / jumps.length);
  }

  /** The step size is the geometric mean over the window's second half. */
  tuning(before: MoveTuning, withMass: boolean): MoveTuning {
    if (this.#gradients.length < LANES) return before;
    const stepSize = Math.exp(mean(this.#logSteps.slice(this.#logSteps.length >> 1)));
    return withMass
      ? { ...before, factor: factorFor(this.#mass()), stepSize: Math.max(stepSize, RESTART_STEP) }
      : { ...before, stepSize };
  }

  /** The gradient's second moment is the target's mean curvature, given whatever the move holds fixed. */
  #mass(): Matrix {
    const { size } = this.#move;
    // A few draws deep in a funnel would otherwise set the scale for all.
    const columns = linear.transpose(this.#gradients).map((column) => {
      const limit = 6 * median(column.map(Math.abs));
      return column.map((value) => Math.max(-limit, Math.min(limit, value)));
    });
    const count = this.#gradients.length;
    const products = linear.gram(columns);
    return symmetricFrom(size, (i, j) =>
      i === j ? 1e-3 + products[i][j] / count : products[i][j] / (count + 2 * size),
    );
  }
}
