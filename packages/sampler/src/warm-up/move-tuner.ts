import { linear, type Matrix, mean, median, symmetricFrom, tabulate } from "@certeq/numeric/internal";
import { LANES } from "../chains/memory.ts";
import type { HamiltonianMove, MoveTuning, Transition } from "../moves/hamiltonian.ts";

export function factorFor(mass: Matrix): Float64Array {
  return Float64Array.from(linear.transpose(linear.inverseOfLower(linear.cholesky(mass))).flat());
}

/** Stan's default, within the range of 0.6 to 0.9 that Betancourt, Byrne and Girolami (2014) derive. */
const TARGET_ACCEPTANCE = 0.8;
/** Set by trial, well inside the bound of 2 beyond which leapfrog is unstable on a standard normal. */
const LONGEST_STEP = 1.2;
/** Set by trial. With a new mass, the search for a step size starts no lower than this. */
const RESTART_STEP = 0.4;
/** Set by trial. Gradients are clipped at this many times their median size, or a few draws deep in a funnel would set the scale for all. */
const CLIP = 6;
/** Keeps the mass positive definite in a coordinate whose gradient was always 0. Any small number would do. */
const LEAST_MASS = 1e-3;

/** Watches a move through one window of warm-up. It adapts the step size at once, and the mass at the end. */
export class MoveTuner {
  readonly #move: HamiltonianMove;
  readonly #logSteps: number[] = [];
  /** One row for each move of each lane. */
  readonly #gradients: number[][] = [];
  readonly #jumps: number[][] = [];
  readonly positions: number[][] = [];

  constructor(move: HamiltonianMove) {
    this.#move = move;
  }

  observe({ outcomes, start, startGradient, end }: Transition): void {
    const acceptance = outcomes.reduce((total, own) => total + own.acceptanceProbability, 0) / LANES;
    const move = this.#move;
    // Robbins-Monro: any exponent above 1/2 and up to 1 converges. The rest of the gain was set by trial.
    const rate = 2 / (this.#logSteps.length + 2) ** 0.6;
    move.stepSize = Math.min(LONGEST_STEP, move.stepSize * Math.exp(rate * (acceptance - TARGET_ACCEPTANCE)));
    this.#logSteps.push(Math.log(move.stepSize));
    for (let lane = 0; lane < LANES; lane++) {
      const own = (vectors: Float32Array): number[] =>
        tabulate(vectors.length / LANES, (i) => vectors[LANES * i + lane]);
      const gradient = own(startGradient).slice(0, move.size);
      if (gradient.every(Number.isFinite)) this.#gradients.push(gradient);
      this.positions.push(own(end));
      this.#jumps.push(linear.minus(own(end), own(start)));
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
    const columns = linear.transpose(this.#gradients).map((column) => {
      const limit = CLIP * median(column.map(Math.abs));
      return column.map((value) => Math.max(-limit, Math.min(limit, value)));
    });
    const count = this.#gradients.length;
    const products = linear.gram(columns);
    // Set by trial: the off-diagonal is shrunk as if by twice as many uncorrelated draws as there are coordinates.
    return symmetricFrom(size, (i, j) =>
      i === j ? LEAST_MASS + products[i][j] / count : products[i][j] / (count + 2 * size),
    );
  }
}
