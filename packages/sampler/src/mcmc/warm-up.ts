import { byMove, type ChainState } from "./chain-state.ts";
import type { Chains } from "./chains.ts";
import { allotSteps, bestChances } from "./effort.ts";
import { learnSubjects } from "./learn-subjects.ts";
import { MoveTuner } from "./move-tuner.ts";

/** A stretch of warm-up, after which the sampler is tuned again. */
export interface Window {
  readonly iterations: number;
  /** "settling" while the chains may still drift; "last" fixes the step sizes and how often each move is made. */
  readonly stage: "settling" | "settled" | "last";
  /** On a return to warm-up: the iterations that an effective draw of the population has taken. Steps then stay as they are. */
  readonly slowness?: number;
}

const SCHEDULE: readonly (readonly [share: number, Window["stage"]])[] = [
  [0.04, "settling"],
  [0.04, "settling"],
  [0.07, "settling"],
  [0.25, "settled"],
  [0.35, "settled"],
  [0.25, "last"],
];

export function returnWindows(slowness: number): Window[] {
  return [
    { iterations: 80, stage: "settled", slowness },
    { iterations: 80, stage: "last", slowness },
  ];
}

export function warmUpWindows(iterations: number): Window[] {
  let done = 0;
  let share = 0;
  const windows = SCHEDULE.map(([part, stage]) => {
    share += part;
    const length = Math.round(share * iterations) - done;
    done += length;
    return { iterations: length, stage };
  });
  return windows.filter((window) => window.iterations > 0);
}

/** A tally costs a few steps, and neighbouring ones say much the same. */
const ITERATIONS_PER_TALLY = 3;
const LEAST_CHANCE_TO_TUNE = 0.3;

export function warmUp(chains: Chains, { iterations, stage, slowness }: Window, neighbour?: ChainState): void {
  const { floats, run } = chains;
  const tuners = byMove((name) => new MoveTuner(chains.moves[name], floats.position));
  floats.jumps.fill(0);
  for (let iteration = 0; iteration < iterations; iteration++) {
    chains.iterate((name, acceptance) => tuners[name].observe(acceptance));
    if (stage !== "last" && iteration % ITERATIONS_PER_TALLY === 0) run.tally();
  }
  if (stage !== "settling" && slowness === undefined) allotSteps(chains, iterations);
  const chances = bestChances(chains, tuners, slowness);
  if (stage === "last") {
    chains.retune(byMove((name) => ({ ...tuners[name].tuning(chains.tunings[name], false), chance: chances[name] })));
    return;
  }
  learnSubjects(chains, stage === "settled", neighbour);
  const { hold, carry, flow } = byMove((name) => tuners[name].tuning(chains.tunings[name], name !== "flow"));
  const chance = stage === "settled" ? Math.max(chances.carry, LEAST_CHANCE_TO_TUNE) : carry.chance;
  // Flowing has the same gradient as carrying, which is seen more often.
  chains.retune({ hold, carry: { ...carry, chance }, flow: { ...flow, factor: carry.factor } });
}
