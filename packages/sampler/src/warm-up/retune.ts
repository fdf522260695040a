// The tuning after a window, from what all chains showed in it.
import { clamped, linear, type Matrix, mean, standardDeviation, tabulate, type Vector } from "@certeq/numeric/internal";
import { batchesOf } from "@certeq/task/internal";
import { LANES, memoryLayoutOf } from "../chains/memory.ts";
import type { Tuning } from "../chains/tuning.ts";
import { ANCHORS } from "../moves/anchors.ts";
import type { MoveTuning } from "../moves/hamiltonian.ts";
import { type ByMove, byHamiltonian, byMove } from "../moves/moves.ts";
import type { Problem } from "../target/problem.ts";
import {
  predictedTime,
  relativeJumps,
  withBestFrequency,
  withFrequencies,
  withOrWithoutMarginal,
} from "./frequencies.ts";
import type { Observed, Update } from "./observe.ts";
import type { Window } from "./schedule.ts";
import { slowDirections } from "./slow-directions.ts";
import { allottedSteps, pooledWaits } from "./steps.ts";
import { secantMass, settledMass, stepSizeAfter } from "./tune-moves.ts";
import { poolSizeAfter } from "./tune-pools.ts";

/** Set by trial. On a normal, a path of pi / 2 gives an independent draw, and turns all of its departure into momentum. */
export const DURATION = 1.8;
/** Set by trial. */
export const FIRST_STEP = 0.7;
/** Set by trial. The joint update's path is so many times the length of the slowest direction, within a bound. */
const [JOINT_PER_LENGTH, LONGEST_JOINT] = [1.1, 30];
/** Set by trial. The joint update pays only if a ridge's length times its step size is above this. */
const LEAST_JOINT_REACH = 0.8;
/** In standard errors. Among some twenty coordinates, chance alone seldom reaches this. */
const DRIFT_LIMIT = 4;

export interface Retuned {
  readonly tuning: Tuning;
  /** The iterations that an effective draw of the population is expected to take. */
  readonly time: number;
  /** The length of the slowest direction. */
  readonly ridge: number;
  /** Whether the subchains all moved one way. */
  readonly isDrifting: boolean;
}

function isDrifting(observed: readonly Observed[]): boolean {
  const displacements = observed.flatMap(({ positions }) =>
    positions.slice(-LANES).map((last, lane) => linear.minus(last, positions[lane])),
  );
  return linear
    .transpose(displacements)
    .some((column) => Math.abs(mean(column)) * Math.sqrt(column.length) > DRIFT_LIMIT * standardDeviation(column));
}

function retunedMoves(
  { moves }: Tuning,
  { stage }: Window,
  updates: ByMove<Update[]>,
  positions: Matrix,
): Tuning["moves"] {
  const massFrom = stage === "initial" ? secantMass : settledMass;
  // The joint update has the same gradient as the partially non-centred one, whose mass also serves a move that is yet to be tried.
  const standardised = massFrom(moves.partiallyNonCentred, [...updates.partiallyNonCentred, ...updates.joint]);
  return byHamiltonian((name): MoveTuning => {
    const [before, own] = [moves[name], updates[name]];
    const acceptance = mean(own.map((update) => update.acceptance));
    // Early on, failure is more likely the fault of the mass, which is about to be replaced.
    const stepSize = Math.max(
      stepSizeAfter(before, acceptance),
      stage === "initial" && acceptance > 0.05 ? FIRST_STEP : 0,
    );
    if (stage === "final") return { ...before, stepSize };
    const mass = name === "centred" ? massFrom(before, own) : standardised;
    if (name !== "joint" || own.length === 0) return { ...before, stepSize, mass };
    const wanted = JOINT_PER_LENGTH * slowDirections(positions, mass)[0].length;
    return { ...before, stepSize, mass, duration: clamped(wanted, [DURATION, LONGEST_JOINT]) };
  });
}

/** With anchors along the function `weights . position`. Each begins as a copy of the surrogate that the block had. */
function anchored({ hierarchy }: Problem, tuning: Tuning, positions: Matrix, weights: Vector): Tuning {
  const places = linear.apply(positions, weights);
  const ridge = Float32Array.from(linear.scaled([-mean(places), ...weights], 1 / standardDeviation(places)));
  if (tuning.ridge.length > 0) return { ...tuning, ridge };
  const copies = batchesOf([...tuning.surrogates], memoryLayoutOf(hierarchy).surrogateSize).flatMap((own) =>
    tabulate(ANCHORS, () => own),
  );
  return { ...tuning, ridge, surrogates: Float32Array.from(copies.flat()) };
}

export function retuned(problem: Problem, before: Tuning, window: Window, observed: readonly Observed[]): Retuned {
  const positions = observed.flatMap((own) => own.positions);
  const updates = byMove((name) => observed.flatMap((own) => own.updates[name]));
  const moves = retunedMoves(before, window, updates, positions);
  const marginal = before.marginal && {
    ...before.marginal,
    poolSize: poolSizeAfter(before.marginal.poolSize, updates.marginal),
  };
  const { mass } = moves.partiallyNonCentred;
  const directions = slowDirections(positions, mass);
  const ridge = directions[0].length;
  const jumps = relativeJumps(positions, updates, [
    ...linear.identity(mass.length),
    ...directions.map(({ weights }) => weights),
  ]);

  const steps =
    window.stage === "initial" ? before.steps : allottedSteps(pooledWaits(observed.map(({ waits }) => waits)));
  let tuning: Tuning = { ...before, moves, marginal, steps };
  if ((ridge * moves.joint.stepSize) / moves.partiallyNonCentred.stepSize < LEAST_JOINT_REACH)
    tuning = withFrequencies(tuning, { joint: 0 });
  if (window.effort && tuning.moves.joint.frequency > 0)
    tuning = anchored(problem, tuning, positions, directions[0].weights);
  if (window.stage !== "initial" && !marginal) tuning = withBestFrequency(problem, tuning, jumps);
  if (window.stage === "final" && marginal) tuning = withOrWithoutMarginal(problem, tuning, jumps);
  return { tuning, time: predictedTime(jumps, tuning), ridge, isDrifting: isDrifting(observed) };
}
