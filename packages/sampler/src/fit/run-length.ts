import type { RunPlan } from "./settings.ts";

/** How far each chain is to run: `perChain` stored draws, one for every `thin` iterations. */
export interface RunLength {
  readonly perChain: number;
  readonly thin: number;
}

/** Values that a run of fixed length may store: 160 MB. */
const MOST_VALUES = 4e7;
const LEAST_STORED_BOUND = 4000;
/** Draws of all chains in the first look, which only estimates how long the run will be. */
const FIRST_LOOK = 800;

const roundUpToEven = (count: number): number => 2 * Math.ceil(count / 2);

export function fixedLength({ chains }: RunPlan, draws: number, variables: number): RunLength {
  const most = Math.max(4, Math.floor(Math.max(LEAST_STORED_BOUND, MOST_VALUES / variables) / chains));
  const thin = Math.ceil(draws / most);
  return { perChain: Math.floor(draws / thin), thin };
}

export function firstLength({ chains, maxDraws }: RunPlan): RunLength {
  return { perChain: Math.min(maxDraws, Math.max(50, roundUpToEven(FIRST_LOOK / chains))), thin: 1 };
}

/**
 * The next length, for chains that are `shortfall` times too short; undefined at the cap. Thinning doubles
 * whenever the stored draws would pass their bound. Estimates from short chains are not trusted far.
 */
export function longerLength(plan: RunPlan, { perChain, thin }: RunLength, shortfall: number): RunLength | undefined {
  const most = Math.max(400, Math.max(LEAST_STORED_BOUND, 3 * plan.ess) / plan.chains);
  const iterations = Math.min(plan.maxDraws, perChain * thin * Math.min(4, Math.max(1.15, 1.05 * shortfall)));
  let longerThin = thin;
  while (iterations / longerThin > most) longerThin *= 2;
  const longer = Math.min(roundUpToEven(iterations / longerThin), Math.floor(plan.maxDraws / longerThin));
  return longer * longerThin > perChain * thin ? { perChain: longer, thin: longerThin } : undefined;
}
