import { type Model, parametersOf, weightingOf } from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric";
import type { Box } from "./box.ts";

/** The spreads of the starts about the centre, in turn, in the box's units. */
const SPREADS = [0.5, 1, 2, 3.5];
/** Of the last parameter of a weighting function, which is its curvature, and of the others. */
const STEP_CURVATURES = [3.2, 2];
const STEP_ELEVATIONS = [6.5, -6.5, 3, -3];

/**
 * The centre, then points around it. More starts extend the same list. Every third has weighting close to a step,
 * because short batteries often have a higher maximum there, which few random starts reach.
 */
export function startsOf(model: Model, { centre, unit }: Box, count: number, seed: number): number[][] {
  const random = new Random(seed, "starts");
  const parameters = parametersOf(model);
  const curvature = weightingOf(model).parameters.at(-1)?.name;
  const stepOffset = (k: number, turn: number): number => {
    if (parameters[k].role !== "weighting") return 0.7 * random.normal();
    return parameters[k].symbol === curvature
      ? STEP_CURVATURES[Math.floor(turn / STEP_ELEVATIONS.length) % STEP_CURVATURES.length]
      : STEP_ELEVATIONS[turn % STEP_ELEVATIONS.length];
  };
  const offset = (k: number, n: number): number =>
    curvature && n % 3 === 2 ? stepOffset(k, Math.floor(n / 3)) : SPREADS[n % SPREADS.length] * random.normal();
  return tabulate(count, (n) => centre.map((value, k) => (n === 0 ? value : value + unit[k] * offset(k, n))));
}
