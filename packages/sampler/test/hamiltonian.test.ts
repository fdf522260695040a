import { Random, tabulate } from "@certeq/numeric/internal";
import { expect, test } from "vitest";
import { LANES } from "../src/chains/memory.ts";
import { summariseColumn } from "../src/internal.ts";
import * as hamiltonian from "../src/moves/hamiltonian.ts";
import { withPlantedError } from "./calibration/plant.ts";

const PATHS = 50_000;
/** The log of a standard exponential has minus Euler's constant as its mean, and a variance of pi^2 / 6. */
const [MEAN, VARIANCE] = [-0.5772156649, Math.PI ** 2 / 6];

/** That density is skewed, with a wall on the right at which long steps are often refused. */
function sample({ HamiltonianMove }, tuning) {
  const [position, gradient, logDensity] = tabulate(3, () => new Float32Array(LANES));
  const evaluate = () => {
    gradient.set(position.map((x) => 1 - Math.exp(x)));
    logDensity.set(position.map((x) => x - Math.exp(x)));
  };
  const target = { position, gradient, logDensity, evaluate };
  const move = new HamiltonianMove(target, { mass: [[1]], frequency: 1, ...tuning });
  const [draws, random] = [new Float32Array(LANES * PATHS), new Random(1)];
  for (let path = 0; path < PATHS; path++) {
    move.run(random);
    for (const [lane, x] of position.entries()) draws[lane * PATHS + path] = x;
  }
  return draws;
}

/** The larger error of the mean and the variance, in Monte Carlo standard errors. */
function largestError(draws) {
  const gaps = [draws.map((x) => x - MEAN), draws.map((x) => (x - MEAN) ** 2 - VARIANCE)];
  return Math.max(...gaps.map((own) => summariseColumn(own, LANES)).map((row) => Math.abs(row.mean) / row.mcse_mean));
}

const LONG_STEP = { stepSize: 1.3, duration: 1.3 };

test("momentum that persists keeps the density, and would not if a rejection did not reverse it", async () => {
  expect(largestError(sample(hamiltonian, LONG_STEP))).toBeLessThan(4);
  const planted = { file: "moves/hamiltonian.ts", right: "-this.#startMomentum[i]", wrong: "this.#startMomentum[i]" };
  expect(largestError(sample(await withPlantedError("moves/hamiltonian.ts", planted), LONG_STEP))).toBeGreaterThan(8);
});

test("short paths get much further than in warm-up, where momentum does not persist", () => {
  const essWith = (isWarmingUp) =>
    summariseColumn(sample(hamiltonian, { stepSize: 0.3, duration: 0.3, isWarmingUp }), LANES).ess_bulk;
  expect(essWith(false)).toBeGreaterThan(4 * essWith(true));
});
