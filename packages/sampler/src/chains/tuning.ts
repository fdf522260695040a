import * as z from "zod";
import type { MoveTuning } from "../moves/hamiltonian.ts";
import type { MarginalTuning } from "../moves/marginal.ts";
import { type ByHamiltonian, byHamiltonian } from "../moves/moves.ts";
import { tPartSchema } from "../moves/t-mixture.ts";

/** The regions that hold what warm-up has learnt of each block. */
export const LEARNT = ["surrogates", "proposals"] as const;

export type Learnt = Readonly<Record<(typeof LEARNT)[number], Float32Array>>;

/** All that warm-up sets. Every chain has the same, and none of it changes the target density. */
export interface Tuning extends Learnt {
  /** For each subject and then each occasion, the steps in one iteration. */
  readonly steps: Int32Array;
  /** The share of iterations that have the subjects' steps and any Hamiltonian updates. It is 1 without `marginal`. */
  readonly sweeps: number;
  readonly moves: ByHamiltonian<MoveTuning>;
  /** Empty without anchors: see the region of this name. */
  readonly ridge: Float32Array;
  /** If it is there, every iteration has the marginal update. */
  readonly marginal?: MarginalTuning;
}

const floats = z.instanceof(Float32Array);
const positive = z.number().positive();
const move = z.object({
  mass: z.array(z.array(z.number())),
  stepSize: positive,
  duration: positive,
  isWarmingUp: z.boolean().optional(),
  frequency: z.number(),
});

export const tuningSchema: z.ZodType<Tuning> = z.object({
  surrogates: floats,
  proposals: floats,
  steps: z.instanceof(Int32Array),
  sweeps: positive,
  moves: z.object(byHamiltonian(() => move)),
  ridge: floats,
  marginal: z
    .object({
      proposal: z.array(tPartSchema).min(1),
      tries: z.int().min(0),
      poolSize: z.int().positive(),
      axes: z.array(z.array(z.number())),
    })
    .optional(),
});
