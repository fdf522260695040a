import { Random, sum } from "@certeq/numeric/internal";
import { defineTask, type Task } from "@certeq/task";
import * as z from "zod";
import { type ChainState, chainStateSchema } from "../chains/chain-state.ts";
import { Chains } from "../chains/chains.ts";
import { type Counts, countIteration, noCounts } from "../chains/counts.ts";
import { LANES } from "../chains/memory.ts";
import { type Problem, problemSchema } from "../target/problem.ts";
import { startChains } from "../warm-up/start.ts";
import { type Window, warmUp } from "../warm-up/windows.ts";

/** One round of one group of four chains. */
interface Round {
  problem: Problem;
  seed: number;
  group: number;
  round: number;
}

const round = { problem: problemSchema, seed: z.number(), group: z.int(), round: z.int() };
const streamOf = (phase: string, { seed, group, round }: Round): Random => new Random(seed, phase, group, round);

interface WarmUpRound extends Round {
  /** Absent in the first round. */
  state?: ChainState;
  /** Another group's state, whose modes this one should know. */
  neighbour?: ChainState;
  windows: Window[];
}

export const warmUpTask: Task<WarmUpRound, ChainState> = defineTask(
  "sampler.warmUp",
  z.object({
    ...round,
    state: chainStateSchema.optional(),
    neighbour: chainStateSchema.optional(),
    windows: z.array(
      z.object({
        iterations: z.int().positive(),
        stage: z.enum(["initial", "main", "final"]),
        autocorrelationTime: z.number().optional(),
      }),
    ),
  }),
  (input: WarmUpRound) => {
    const random = streamOf("warm-up", input);
    const chains = input.state ? new Chains(input.problem, input.state, random) : startChains(input.problem, random);
    for (const window of input.windows) warmUp(chains, window, input.neighbour);
    return chains.state();
  },
);

interface SampleRound extends Round {
  state: ChainState;
  draws: number;
  /** Iterations for each draw. */
  thin: number;
  /** The chains of this group that were asked for. The other lanes run too, but are not counted. */
  lanes: number;
}

interface Sampled {
  state: ChainState;
  /** By draw, then variable, then lane. */
  values: Float32Array;
  counts: Counts;
}

export const sampleTask: Task<SampleRound, Sampled> = defineTask(
  "sampler.sample",
  z.object({
    ...round,
    state: chainStateSchema,
    draws: z.int().positive(),
    thin: z.int().positive(),
    lanes: z.int().min(1).max(LANES),
  }),
  (input: SampleRound) => {
    const chains = new Chains(input.problem, input.state, streamOf("sample", input));
    const size = sum(chains.draw.map(({ length }) => length));
    const counts = noCounts();
    const values = new Float32Array(input.draws * size);
    for (let filled = 0; filled < values.length; ) {
      for (let iteration = 0; iteration < input.thin; iteration++)
        countIteration(counts, chains.iterate(), input.lanes);
      chains.run.record();
      for (const part of chains.draw) {
        values.set(part, filled);
        filled += part.length;
      }
    }
    return { state: chains.state(), values, counts };
  },
);
