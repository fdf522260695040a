import { InputError } from "@certeq/task";
import type { RunPlan } from "./settings.ts";

/** How far each chain is to run: `perChain` stored draws, one for every `thin` iterations. */
export interface RunLength {
  readonly perChain: number;
  readonly thin: number;
}

/** Values that a run of fixed length may store: 160 MB. */
const MOST_VALUES = 4e7;
/** As many as the four chains of 1,000 draws that Stan stores by default. */
const LEAST_STORED_BOUND = 4000;
/** Set by trial. Draws of all chains in the first look, which only estimates how long the run will be. */
const FIRST_LOOK = 800;

const roundUpToEven = (count: number): number => 2 * Math.ceil(count / 2);

/** Values that any run may store: 2 GB. */
const VALUE_LIMIT = 5e8;

const storedBound = ({ ess }: RunPlan): number => Math.max(LEAST_STORED_BOUND, 3 * ess);

export function checkSize(plan: RunPlan, variables: number): void {
  const values = variables * (plan.draws === undefined ? storedBound(plan) : LEAST_STORED_BOUND);
  if (values <= VALUE_LIMIT) return;
  throw new InputError(
    `The draws of ${variables} variables could take ${Math.ceil((4 * values) / 1e9)} GB, and the limit is 2. ` +
      "Fit a sample of the subjects, share some parameters with `shared`, or lower `ess`.",
  );
}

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
 * whenever the stored draws would pass their bound. Estimates from short chains are not trusted far:
 * by trial, a run grows by a factor of 1.15 to 4, and aims 5% past the estimate.
 */
export function longerLength(plan: RunPlan, { perChain, thin }: RunLength, shortfall: number): RunLength | undefined {
  const most = Math.max(400, storedBound(plan) / plan.chains);
  const iterations = Math.min(plan.maxDraws, perChain * thin * Math.min(4, Math.max(1.15, 1.05 * shortfall)));
  let longerThin = thin;
  while (iterations / longerThin > most) longerThin *= 2;
  const longer = Math.min(roundUpToEven(iterations / longerThin), Math.floor(plan.maxDraws / longerThin));
  return longer * longerThin > perChain * thin ? { perChain: longer, thin: longerThin } : undefined;
}
