// The course of warm-up: which windows are still to come, and which moves they try. Every constant in this file was set by trial.
import type { Tuning } from "../chains/tuning.ts";
import { byHamiltonian } from "../moves/moves.ts";
import { withFrequencies } from "./frequencies.ts";
import type { Retuned } from "./retune.ts";
import { firstWindows, furtherWindows, USUAL_WARMUP, type Window } from "./schedule.ts";

export interface Course {
  readonly waiting: readonly Window[];
  /** Iterations of each subchain so far that gave no stored draw. */
  readonly done: number;
  /** How many more times warm-up may repeat a window while the chains drift, and may be made longer. */
  readonly repeats: number;
  readonly extensions: number;
  readonly isExtended: boolean;
  readonly hasTriedJoint: boolean;
  /** As in the last `Retuned`. */
  readonly time: number;
  readonly ridge: number;
}

const [MOST_REPEATS, MOST_EXTENSIONS] = [12, 2];
/** The length of the slowest direction from which the joint update is tried. */
const LONG_RIDGE = 2.8;
/** Warm-up is made longer while sampling is expected to take this many times as long. */
const SAMPLING_PER_WARM_UP = 7;
/** In each chain and window. Fewer give too few gradients for a mass. */
const LEAST_UPDATES = { initial: 1, main: 2.5, final: 2 } as const;

/** Unless it `isAdaptive`, warm-up takes just so many iterations. */
export function firstCourse(iterations: number, isAdaptive: boolean): Course {
  const [repeats, extensions] = isAdaptive ? [MOST_REPEATS, MOST_EXTENSIONS] : [0, 0];
  return {
    waiting: firstWindows(iterations),
    done: 0,
    repeats,
    extensions,
    isExtended: false,
    hasTriedJoint: false,
    time: 0,
    ridge: 0,
  };
}

export interface WarmingUp {
  readonly course: Course;
  readonly tuning: Tuning;
}

/** With more windows, and on a ridge with the joint update, unless the marginal one is there to cross it. */
export function extended({ course, tuning }: WarmingUp): WarmingUp {
  const triesJoint = !tuning.marginal && !course.hasTriedJoint && course.ridge > LONG_RIDGE;
  return {
    course: {
      ...course,
      waiting: furtherWindows(course.done, triesJoint || tuning.moves.joint.frequency > 0),
      extensions: course.extensions - 1,
      isExtended: true,
      hasTriedJoint: course.hasTriedJoint || triesJoint,
    },
    tuning: { ...(triesJoint ? withFrequencies(tuning, { joint: 1 }) : tuning), sweeps: 1 },
  };
}

/** `effectiveDraws` is what each subchain is to give. */
export function afterWindow(
  { course: before, tuning: { marginal: hadMarginal } }: WarmingUp,
  { tuning, time, ridge, isDrifting }: Retuned,
  effectiveDraws: number,
): WarmingUp {
  const [window, ...rest] = before.waiting;
  const course = { ...before, waiting: rest, done: before.done + window.iterations, time, ridge };
  if (isDrifting && window.stage === "initial" && window.effort && course.repeats > 0)
    return { course: { ...course, waiting: before.waiting, repeats: course.repeats - 1 }, tuning };
  // The other moves have had too short a warm-up to go on alone.
  if (hadMarginal && !tuning.marginal) return { course: { ...course, waiting: firstWindows(USUAL_WARMUP) }, tuning };
  const isSlow = time * effectiveDraws > SAMPLING_PER_WARM_UP * Math.max(course.done, USUAL_WARMUP);
  return rest.length === 0 && isSlow && course.extensions > 0 ? extended({ course, tuning }) : { course, tuning };
}

/** The tuning with which to run a window. */
export function tuningFor({ iterations, stage }: Window, tuning: Tuning): Tuning {
  const warming = { ...tuning, moves: byHamiltonian((name) => ({ ...tuning.moves[name], isWarmingUp: true })) };
  if (tuning.marginal) return warming;
  const least = Math.min(1, LEAST_UPDATES[stage] / iterations);
  return withFrequencies(warming, {
    partiallyNonCentred: Math.max(least, tuning.moves.partiallyNonCentred.frequency),
  });
}
