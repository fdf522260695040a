import type { ChainState } from "../chains/chain-state.ts";
import type { Chains } from "../chains/chains.ts";
import { LANES } from "../chains/memory.ts";
import { refitModes } from "./fit-modes.ts";
import { refitProposals } from "./fit-proposal.ts";
import { refitSurrogates } from "./fit-surrogates.ts";

/** All three set by trial. */
const TYPE_SWEEPS = 20;
const TRAINING_ROUNDS = 5;
const REPEATS_PER_ROUND = 16;

/** Runs `work` with every subject fixed in each type in turn, so that even a type they seldom take is learnt. */
function inEachType(chains: Chains, work: (type: number) => void): void {
  const { layout, floats, run } = chains;
  if (layout.typeCount === 1) {
    work(0);
    return;
  }
  const saved = floats.state.slice();
  for (let type = 0; type < layout.typeCount; type++) {
    for (let at = layout.subject.type * LANES; at < saved.length; at += layout.subject.size * LANES)
      floats.state.fill(type, at, at + LANES);
    run.refresh();
    run.step(REPEATS_PER_ROUND, 1);
    work(type);
    floats.state.set(saved);
  }
}

/** Refits every subject's surrogates and, once the chains have `settled` near the posterior, their proposals. The population is fixed. */
export function adaptSubjects(chains: Chains, settled: boolean, neighbour?: ChainState): void {
  const { run, floats, layout } = chains;
  if (layout.typeCount > 1) {
    inEachType(chains, () => {
      for (let sweep = 0; sweep < TYPE_SWEEPS; sweep++) {
        run.step(2, 1);
        run.tally();
      }
    });
  }
  refitSurrogates(chains);
  if (!settled) return;
  inEachType(chains, (type) => {
    floats.partTallies.fill(0);
    for (let round = 0; round < TRAINING_ROUNDS; round++) {
      run.step(REPEATS_PER_ROUND, 1);
      refitProposals(chains, type);
    }
    refitModes(chains, type, neighbour);
  });
}
