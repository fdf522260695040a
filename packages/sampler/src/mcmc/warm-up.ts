import type { Chains } from "./chains.ts";
import { MoveTuner, tuningFor } from "./hamiltonian.ts";
import { refitSubjects } from "./stand-ins.ts";

/** A stretch of warm-up, after which the sampler is tuned again. */
export interface Window {
  readonly iterations: number;
  /** "settling" while the chains may still drift; "last" only fixes the step sizes. */
  readonly stage: "settling" | "settled" | "last";
}

const SCHEDULE: readonly (readonly [share: number, Window["stage"]])[] = [
  [0.04, "settling"],
  [0.04, "settling"],
  [0.07, "settling"],
  [0.15, "settled"],
  [0.3, "settled"],
  [0.3, "settled"],
  [0.1, "last"],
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

export function warmUp(chains: Chains, { iterations, stage }: Window): void {
  const tuners = { hold: new MoveTuner(chains.hold), carry: new MoveTuner(chains.carry) };
  for (let iteration = 0; iteration < iterations; iteration++) {
    const acceptance = chains.iterate();
    tuners.hold.observe(acceptance.hold);
    tuners.carry.observe(acceptance.carry);
    if (stage !== "last") chains.run.tally();
  }
  if (stage !== "last") refitSubjects(chains, stage === "settled");
  const before = chains.state();
  const [hold, carry] = (["hold", "carry"] as const).map((name) => {
    const mass = stage === "last" ? undefined : tuners[name].mass();
    const { stepSize } = tuners[name];
    return mass ? tuningFor(mass, Math.max(stepSize, 0.4)) : { ...before[name], stepSize };
  });
  chains.retune({ hold, carry });
}
