import { tabulate } from "@certeq/numeric/internal";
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

/** Views of `count` states, whose positions lie end to end, and whose blocks' states do too. */
export const statesIn = (positions: Float32Array, states: Float32Array, count: number): ChainState[] =>
  tabulate(count, (at) => ({ position: equalPart(positions, at, count), state: equalPart(states, at, count) }));
