import type { ChainState, Chains } from "./chains.ts";
import { allotSteps, bestCarryChance } from "./effort.ts";
import { refitPeaks } from "./fit-peaks.ts";
import { refitProposals } from "./fit-proposal.ts";
import { LANES } from "./memory.ts";
import { MoveTuner } from "./move-tuner.ts";
import { refitStandIns } from "./stand-ins.ts";

/** A stretch of warm-up, after which the sampler is tuned again. */
export interface Window {
  readonly iterations: number;
  /** "settling" while the chains may still drift; "last" only fixes the step sizes. */
  readonly stage: "settling" | "settled" | "last";
  /** Leaves each subject's number of steps as it is. */
  readonly keepsSteps?: boolean;
}

const SCHEDULE: readonly (readonly [share: number, Window["stage"]])[] = [
  [0.04, "settling"],
  [0.04, "settling"],
  [0.07, "settling"],
  [0.25, "settled"],
  [0.35, "settled"],
  [0.25, "last"],
];

export const RETURN_WINDOWS: readonly Window[] = [
  { iterations: 80, stage: "settled", keepsSteps: true },
  { iterations: 60, stage: "last", keepsSteps: true },
];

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

/** Runs `work` with every subject held in each type in turn, so that even a type they seldom take is learnt. */
function inEachType(chains: Chains, work: (type: number) => void): void {
  const { shape, floats, run } = chains;
  if (shape.typeCount === 1) {
    work(0);
    return;
  }
  const saved = floats.state.slice();
  for (let type = 0; type < shape.typeCount; type++) {
    for (let at = shape.subject.type * LANES; at < saved.length; at += shape.subject.size * LANES)
      floats.state.fill(type, at, at + LANES);
    run.refresh();
    run.step(REPEATS_PER_ROUND, 1);
    work(type);
    floats.state.set(saved);
  }
}

const TYPE_SWEEPS = 20;
const TRAINING_ROUNDS = 5;
const REPEATS_PER_ROUND = 16;

function learnSubjects(chains: Chains, settled: boolean, neighbour?: ChainState): void {
  const { run, floats, shape } = chains;
  if (shape.typeCount > 1) {
    inEachType(chains, () => {
      for (let sweep = 0; sweep < TYPE_SWEEPS; sweep++) {
        run.step(2, 1);
        run.tally();
      }
    });
  }
  refitStandIns(chains);
  if (!settled) return;
  inEachType(chains, (type) => {
    floats.partTallies.fill(0);
    for (let round = 0; round < TRAINING_ROUNDS; round++) {
      run.step(REPEATS_PER_ROUND, 1);
      refitProposals(chains, type);
    }
    refitPeaks(chains, type, neighbour);
  });
}

export function warmUp(chains: Chains, { iterations, stage, keepsSteps }: Window, neighbour?: ChainState): void {
  const { floats, run } = chains;
  const tuners = {
    hold: new MoveTuner(chains.hold, floats.position),
    carry: new MoveTuner(chains.carry, floats.position),
  };
  floats.jumps.fill(0);
  for (let iteration = 0; iteration < iterations; iteration++) {
    chains.iterate((move, acceptance) => tuners[move].observe(acceptance));
    if (stage !== "last" && iteration % 3 === 0) run.tally();
  }
  if (stage !== "settling" && !keepsSteps) allotSteps(chains, iterations);
  if (stage !== "last") learnSubjects(chains, stage === "settled", neighbour);
  const before = chains.state();
  const [hold, carry] = (["hold", "carry"] as const).map((name) => tuners[name].tuning(before[name], stage !== "last"));
  chains.retune({
    hold,
    carry,
    carryChance: stage === "last" ? bestCarryChance(chains, tuners.hold, tuners.carry) : 1,
  });
}
