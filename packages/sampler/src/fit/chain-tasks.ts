import { Random, sum } from "@certeq/numeric/internal";
import { defineTask, type Task } from "@certeq/task";
import * as z from "zod";
import { type ChainState, chainStateSchema, statesIn } from "../chains/chain-state.ts";
import { Chains } from "../chains/chains.ts";
import { type Counts, countIteration, noCounts } from "../chains/counts.ts";
import { LANES } from "../chains/memory.ts";
import { type Learnt, type Tuning, tuningSchema } from "../chains/tuning.ts";
import { dimensionOf } from "../target/coordinates.ts";
import { type Problem, problemSchema } from "../target/problem.ts";
import { type Explored, explore } from "../warm-up/explore.ts";
import { type Effort, learn } from "../warm-up/learn.ts";
import { type Observed, observe } from "../warm-up/observe.ts";
import { priorCurvatures } from "../warm-up/prior-shape.ts";
import type { Spread } from "../warm-up/spread.ts";
import { chainsWithSurrogates, type Started, startChains } from "../warm-up/start.ts";
import { type Waits, waitsOf } from "../warm-up/steps.ts";

/** One round of one chain, or of one batch of subjects. */
export interface Round {
  problem: Problem;
  tuning: Tuning;
  seed: number;
  /** Of the fit that this one goes on from, so that no random stream is used twice. */
  earlierIterations: number;
  round: number;
  part: number;
}

const round = {
  problem: problemSchema,
  tuning: tuningSchema,
  seed: z.number(),
  earlierIterations: z.number(),
  round: z.int(),
  part: z.int(),
};
const positive = z.int().positive();
const streamOf = ({ seed, earlierIterations, round, part }: Round): Random =>
  new Random(seed, "sampler", earlierIterations, round, part);
const chainsAt = (input: Round, state: ChainState): Chains =>
  new Chains(input.problem, input.tuning, state, streamOf(input));

type StartRound = Round & { state?: ChainState };

export const startTask: Task<StartRound, Started> = defineTask(
  "sampler.start",
  z.object({ ...round, state: chainStateSchema.optional() }),
  (input: StartRound) => {
    const { problem, tuning, state } = input;
    const chains = state
      ? chainsWithSurrogates(problem, tuning, state, streamOf(input))
      : startChains(problem, tuning, streamOf(input));
    return chains.finishWith(() => ({
      state: chains.state(),
      surrogates: chains.floats.surrogates.slice(),
      curvatures: priorCurvatures(chains),
    }));
  },
);

type WarmUpRound = Round & { state: ChainState; iterations: number; snapshots: number };

export const warmUpTask: Task<WarmUpRound, Observed> = defineTask(
  "sampler.warmUp",
  z.object({ ...round, state: chainStateSchema, iterations: positive, snapshots: positive }),
  (input: WarmUpRound) =>
    chainsAt(input, input.state).finishWith((chains) => observe(chains, input.iterations, input.snapshots)),
);

type ExploreRound = Round & { state: ChainState; draws: number };

export const exploreTask: Task<ExploreRound, Explored> = defineTask(
  "sampler.explore",
  z.object({ ...round, state: chainStateSchema, draws: positive }),
  (input: ExploreRound) => {
    const random = streamOf(input);
    return new Chains(input.problem, input.tuning, input.state, random).finishWith((chains) =>
      explore(chains, input.draws, random),
    );
  },
);

type LearnRound = Round & { snapshots: ChainState[]; effort: Effort; spread?: Spread };

export const learnTask: Task<LearnRound, Learnt> = defineTask(
  "sampler.learn",
  z.object({
    ...round,
    snapshots: z.array(chainStateSchema).min(1),
    spread: z.object({ centre: z.array(z.number()), covariance: z.array(z.array(z.number())) }).optional(),
    effort: z.record(z.enum(["surrogates", "proposals", "modes"]), z.int().min(0)),
  }),
  (input: LearnRound) =>
    chainsAt(input, input.snapshots[0]).finishWith((chains) =>
      learn(chains, input.snapshots, input.effort, input.spread),
    ),
);

const sizeOf = (parts: readonly Float32Array[]): number => sum(parts.map(({ length }) => length));

/** Adds these parts of the present draw to the values, and gives how many are then filled. */
function recorded(chains: Chains, parts: readonly Float32Array[], values: Float32Array, filled: number): number {
  chains.run.record();
  return parts.reduce((at, part) => {
    values.set(part, at);
    return at + part.length;
  }, filled);
}

/** `thin` iterations give one draw of each subchain. */
type SampleRound = Round & { state: ChainState; draws: number; thin: number };

interface Sampled {
  state: ChainState;
  /** By draw, then variable, then lane. */
  values: Float32Array;
  counts: Counts;
  waits: Waits;
}

export const sampleTask: Task<SampleRound, Sampled> = defineTask(
  "sampler.sample",
  z.object({ ...round, state: chainStateSchema, draws: positive, thin: positive }),
  (input: SampleRound) => {
    const chains = chainsAt(input, input.state);
    const counts = noCounts();
    const values = new Float32Array(input.draws * sizeOf(chains.draw));
    for (let filled = 0; filled < values.length; ) {
      for (let iteration = 0; iteration < input.thin; iteration++) countIteration(counts, chains.iterate());
      filled = recorded(chains, chains.draw, values, filled);
    }
    return chains.finishWith(() => ({ state: chains.state(), values, counts, waits: waitsOf(chains) }));
  },
);

/** The positions and states of many draws lie end to end. */
type RedrawRound = Round & { positions: Float32Array; states: Float32Array; repeats: number };

/** Gives the subjects' and occasions' new values by draw, then variable, then lane. */
export const redrawTask: Task<RedrawRound, Float32Array> = defineTask(
  "sampler.redraw",
  z.object({ ...round, positions: z.instanceof(Float32Array), states: z.instanceof(Float32Array), repeats: positive }),
  (input: RedrawRound) => {
    const { problem, positions, states, repeats } = input;
    const count = positions.length / (LANES * dimensionOf(problem.hierarchy));
    const stored = statesIn(positions, states, count);
    return chainsAt(input, stored[0]).finishWith((chains) => {
      const [, ...parts] = chains.draw;
      const values = new Float32Array(count * sizeOf(parts));
      for (const [at, state] of stored.entries()) {
        chains.moveTo(state);
        chains.redrawSubjects(repeats);
        recorded(chains, parts, values, at * sizeOf(parts));
      }
      return values;
    });
  },
);
