import type { ChainState } from "../chains/chain-state.ts";
import type { Chains } from "../chains/chains.ts";
import { byMove, POPULATION_MOVES } from "../moves/moves.ts";
import { adaptSubjects } from "./adapt-subjects.ts";
import { allotSteps, bestFrequencies } from "./frequencies.ts";
import { MoveTuner } from "./move-tuner.ts";

/** A stretch of warm-up, after which the sampler is tuned again. */
export interface Window {
  readonly iterations: number;
  /** "initial" while the chains may still drift; "final" fixes the step sizes and how often each move is made. */
  readonly stage: "initial" | "main" | "final";
  /** On a return to warm-up: the iterations that an effective draw of the population has taken. Steps then stay as they are. */
  readonly autocorrelationTime?: number;
}

/** Growing windows, as in Stan's warm-up. The shares were set by trial. */
const SCHEDULE: readonly (readonly [share: number, Window["stage"]])[] = [
  [0.04, "initial"],
  [0.04, "initial"],
  [0.07, "initial"],
  [0.25, "main"],
  [0.35, "main"],
  [0.25, "final"],
];

/** Set by trial: enough to refit the proposals and to try the joint update some twenty times in each window. */
const RETURN_WINDOW = 80;

export function returnWindows(autocorrelationTime: number): Window[] {
  return [
    { iterations: RETURN_WINDOW, stage: "main", autocorrelationTime },
    { iterations: RETURN_WINDOW, stage: "final", autocorrelationTime },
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

/** Set by trial. A tally costs a few steps, and neighbouring ones say much the same. */
const ITERATIONS_PER_TALLY = 3;
/** Set by trial. A move that is made more seldom gives too few gradients for its mass. */
const LEAST_FREQUENCY_TO_TUNE = 0.3;

export function warmUp(
  chains: Chains,
  { iterations, stage, autocorrelationTime }: Window,
  neighbour?: ChainState,
): void {
  const { floats, run } = chains;
  const tuners = byMove((name) => new MoveTuner(chains.moves[name]));
  floats.jumps.fill(0);
  for (let iteration = 0; iteration < iterations; iteration++) {
    const { population } = chains.iterate();
    for (const name of POPULATION_MOVES) if (population[name]) tuners[name].observe(population[name]);
    if (stage !== "final" && iteration % ITERATIONS_PER_TALLY === 0) run.tally();
  }
  if (stage !== "initial" && autocorrelationTime === undefined) allotSteps(chains, iterations);
  const frequencies = bestFrequencies(chains, tuners, autocorrelationTime);
  if (stage === "final") {
    chains.retune(
      byMove((name) => ({ ...tuners[name].tuning(chains.tunings[name], false), frequency: frequencies[name] })),
    );
    return;
  }
  adaptSubjects(chains, stage === "main", neighbour);
  const { centred, partiallyNonCentred, joint } = byMove((name) =>
    tuners[name].tuning(chains.tunings[name], name !== "joint"),
  );
  const frequency =
    stage === "main"
      ? Math.max(frequencies.partiallyNonCentred, LEAST_FREQUENCY_TO_TUNE)
      : partiallyNonCentred.frequency;
  // The joint update has the same gradient as the partially non-centred one, which is made more often.
  chains.retune({
    centred,
    partiallyNonCentred: { ...partiallyNonCentred, frequency },
    joint: { ...joint, factor: partiallyNonCentred.factor },
  });
}
