import * as z from "zod";

/** Where the four subchains of one chain are: the population's coordinates, and each block's `state`. */
export interface ChainState {
  readonly position: Float32Array;
  readonly state: Float32Array;
}

const floats = z.instanceof(Float32Array);

export const chainStateSchema: z.ZodType<ChainState> = z.object({ position: floats, state: floats });

/** One of `count` positions or states that lie end to end. */
export const equalPart = (values: Float32Array, at: number, count: number): Float32Array =>
  values.subarray((at * values.length) / count, ((at + 1) * values.length) / count);
