import { sum } from "@certeq/numeric/internal";
import { MOVES, type Move, type MoveCounts } from "../moves/moves.ts";

/** How one move fared after warm-up, over all chains. */
export interface MoveSummary {
  readonly move: Move;
  readonly proposals: number;
  readonly acceptanceRate: number;
  /** Hamiltonian paths whose error in energy was huge or not finite. Each was rejected. */
  readonly divergences: number;
}

/** How the chains ran. A fit that release 0.1.0 stored has no `moves` or `divergences`. */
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
}

export function summariseMoves(counts: MoveCounts): Required<Pick<Sampling, "moves" | "divergences">> {
  const moves = MOVES.filter((move) => counts[move].proposals > 0).map((move) => {
    const { proposals, accepted, divergences } = counts[move];
    return { move, proposals, acceptanceRate: accepted / proposals, divergences };
  });
  return { moves, divergences: sum(moves.map(({ divergences }) => divergences)) };
}
