import * as z from "zod";
import type { MoveTuning } from "../moves/hamiltonian.ts";
import { type ByMove, byMove } from "../moves/moves.ts";

/** The regions that say where the chains are, and what warm-up has learnt of each subject. */
export const SAVED = ["position", "state", "surrogates", "proposals"] as const;

/** All that four chains need to go on. */
export interface ChainState extends Record<(typeof SAVED)[number], Float32Array> {
  /** For each subject and then each occasion, the steps in one iteration. */
  readonly steps: Int32Array;
  readonly tunings: ByMove<MoveTuning>;
}

const floats = z.instanceof(Float32Array);
const positive = z.number().positive();
const tuning = z.object({
  factor: z.instanceof(Float64Array),
  stepSize: positive,
  duration: positive,
  frequency: z.number(),
});

export const chainStateSchema: z.ZodType<ChainState> = z.object({
  position: floats,
  state: floats,
  surrogates: floats,
  proposals: floats,
  steps: z.instanceof(Int32Array),
  tunings: z.object(byMove(() => tuning)),
});
