import { sum } from "@certeq/numeric/internal";
import type { Counts } from "../chains/counts.ts";
import { MOVES, type Move } from "../moves/moves.ts";

/** How one move fared after warm-up, over all chains. */
export interface MoveSummary {
  readonly move: Move;
  readonly proposals: number;
  readonly acceptanceRate: number;
  /** Hamiltonian paths whose error in energy was huge or not finite. Each was rejected. */
  readonly divergences: number;
}

/** How the chains ran. A fit that release 0.1.0 stored lacks the optional fields. */
export interface Sampling {
  readonly chains: number;
  readonly warmup: number;
  /** Iterations of each chain after warm-up, of which every `thin`-th is stored. */
  readonly iterations: number;
  readonly thin: number;
  readonly ess: number;
  /** The moves that were made. */
  readonly moves?: readonly MoveSummary[];
  /** Of all moves together. */
  readonly divergences?: number;
  /** Among the iterations with two or more updates of the population, the share in which all of them diverged. */
  readonly allDivergentShare?: number;
}

export function summariseMoves({
  byMove,
  severalUpdates,
  allDivergent,
}: Counts): Pick<Sampling, "moves" | "divergences" | "allDivergentShare"> {
  const moves = MOVES.filter((move) => byMove[move].proposals > 0).map((move) => {
    const { proposals, accepted, divergences } = byMove[move];
    return { move, proposals, acceptanceRate: accepted / proposals, divergences };
  });
  return {
    moves,
    divergences: sum(moves.map(({ divergences }) => divergences)),
    allDivergentShare: allDivergent / Math.max(1, severalUpdates),
  };
}

/** A judgement: a part of the posterior of this size could hold all that lies beyond a reported 5% or 95% quantile. */
export const ALL_DIVERGENT_LIMIT = 0.05;

/**
 * Whether the draws may misrepresent part of the posterior. The centred update is expected to diverge in a funnel, and
 * the others at a wall in the likelihood, but each is there to cover for the other. Only where all fail is a chain held up.
 */
export function divergencesMatter({ allDivergentShare = 0 }: Sampling): boolean {
  return allDivergentShare > ALL_DIVERGENT_LIMIT;
}
