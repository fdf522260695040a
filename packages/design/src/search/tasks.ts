import { type Pair, pairSchema } from "@certeq/model/internal";
import { Random } from "@certeq/numeric";
import { defineTask, type Task } from "@certeq/task";
import * as z from "zod";
import { criterionSchema } from "../criterion/score.ts";
import { METHODS } from "../settings.ts";
import { GridMenu } from "../space/grid-menu.ts";
import { listMenu } from "../space/menu.ts";
import { type Rules, rulesSchema } from "../space/space.ts";
import { Exchange, type Method } from "./exchange.ts";
import type { Objective } from "./scorer.ts";

/** One start of a search, as it stands. */
interface SearchState {
  readonly objective: Objective;
  readonly rules: Rules;
  readonly stream: readonly [seed: number, ...path: (number | string)[]];
  /** The new pairs; none before the first round. */
  readonly pairs: readonly Pair[];
  /** Pairs worth trying. Without a grid they are the only ones. */
  readonly leads: readonly Pair[];
}

const stateShape = {
  objective: z.intersection(criterionSchema, z.object({ weights: z.array(z.number()) })),
  rules: rulesSchema,
  stream: z.tuple([z.number()], z.union([z.number(), z.string()])),
  pairs: z.array(pairSchema),
  leads: z.array(pairSchema),
};

function exchangeOf({ objective, rules, stream, pairs, leads }: SearchState): Exchange {
  const random = new Random(...stream);
  if (rules.grid) return new Exchange(objective, rules, new GridMenu(rules.grid), random, pairs, leads);
  return new Exchange(objective, rules, listMenu([...leads, ...pairs]), random, pairs, []);
}

export interface Round {
  /** Fewer than asked for if the rules left no room. */
  readonly pairs: readonly Pair[];
  /** The criterion before the first pass, and after each. */
  readonly trace: readonly number[];
  readonly worth: number;
}

/** Builds a battery if there is none, then makes some passes of exchanges. */
export const exchangeTask: Task<SearchState & { method: Method; passes: number }, Round> = defineTask(
  "design.exchange",
  z.object({ ...stateShape, method: z.enum(METHODS), passes: z.int().min(1) }),
  (input) => {
    const exchange = exchangeOf(input);
    exchange.build();
    const trace = [exchange.criterion()];
    let worth = 0;
    for (let done = 0; done < input.passes && exchange.pairs.length === input.rules.free; done++) {
      const pass = exchange.pass(input.method);
      trace.push(pass.criterion);
      worth = pass.worth;
    }
    return { pairs: exchange.pairs, trace, worth };
  },
);

export const LEADS = 64;

/** Scores a batch of candidates as additions to a battery: `count` random ones of a grid, or else the leads. */
export const scanTask: Task<SearchState & { count: number }, { pair: Pair; change: number }[]> = defineTask(
  "design.scan",
  z.object({
    ...stateShape,
    count: z
      .int()
      .min(1)
      .max(1 << 20),
  }),
  (input) => exchangeOf(input).scan(input.count, LEADS),
);
