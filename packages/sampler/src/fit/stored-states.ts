// Where the chains were at stored draws. It is the inverse of what `record` writes, up to rounding.
import { type Posterior, toWorking } from "@certeq/model/internal";
import { ColumnKernel, evenlySpacedToEnd, tabulate } from "@certeq/numeric/internal";
import { type ChainState, statesIn } from "../chains/chain-state.ts";
import { LANES, type MemoryLayout, memoryLayoutOf } from "../chains/memory.ts";
import { encode, flatten } from "../target/coordinates.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
import { describedBy, type VariableCounts, variableCounts, variablesOfBlock } from "../target/variables.ts";

/** Reads some of the stored draws, four to a vector of lanes, as the chains hold them. */
export class StoredStates {
  readonly #posterior: Posterior;
  readonly #layout: MemoryLayout;
  readonly #counts: VariableCounts;
  readonly #places: readonly number[];

  /** By default the places are all the draws, in order. */
  constructor(problem: Problem, posterior: Posterior, places?: readonly number[]) {
    this.#posterior = posterior;
    this.#layout = memoryLayoutOf(problem.hierarchy);
    this.#counts = variableCounts(problem.hierarchy);
    this.#places = places ?? tabulate(posterior.draws.chains * posterior.draws.perChain, (draw) => draw);
  }

  /** The `position` of each four draws, end to end. */
  positions(): Float32Array {
    const [{ hierarchy, dimension }, { structure, draws }] = [this.#layout, this.#posterior];
    const names = draws.variables.slice(0, this.#counts.population);
    const kernel = new ColumnKernel(["positions", hierarchy, names], names.length, dimension, ({ values }) =>
      flatten(
        encode(
          hierarchy,
          describedBy(hierarchy, structure, (name) => values[names.indexOf(name)]),
        ),
      ),
    );
    const slots = kernel.over(names.map((_, v) => Float64Array.from(this.#places, (draw) => draws.columns[v][draw])));
    return this.#interleaved(slots.map((column) => (at) => column[at]));
  }

  /** The `state` of these blocks at each four draws, end to end. The chains compute the log-likelihood themselves. */
  blocks(blocks: readonly number[]): Float32Array {
    return this.#interleaved(blocks.flatMap((block) => this.#slotReaders(block)));
  }

  /** The numbers of a block's columns. */
  variablesOf(block: number): number[] {
    return variablesOfBlock(this.#counts, this.#posterior.subjects.length, block);
  }

  #slotReaders(block: number): Reader[] {
    const [{ roles, hierarchy, subject: slot }, { structure, subjects, draws }] = [this.#layout, this.#posterior];
    const columnsOf = (own: number): Float32Array[] => this.variablesOf(own).map((v) => draws.columns[v]);
    const [places, parameters] = [this.#places, columnsOf(block)];
    const labels = columnsOf(structure.occasions?.subject[block - subjects.length] ?? block).slice(
      roles.varying.length,
    );
    const inComponent = labels.slice(Number(hierarchy.types));
    const readers = tabulate(slot.size, (): Reader => () => 0);
    for (const [i, k] of roles.varying.entries())
      readers[i] = (at) => toWorking(roles.all[k], parameters[i][places[at]]);
    if (hierarchy.types) readers[slot.type] = (at) => labels[0][places[at]];
    if (inComponent.length > 0)
      readers[slot.component] = (at) => inComponent.findIndex((column) => column[places[at]] === 1);
    return readers;
  }

  #interleaved(readers: readonly Reader[]): Float32Array {
    const count = this.#places.length;
    const values = new Float32Array(count * readers.length);
    for (const [slot, read] of readers.entries()) {
      for (let at = 0; at < count; at++) {
        const lane = at % LANES;
        values[(at - lane) * readers.length + slot * LANES + lane] = read(at);
      }
    }
    return values;
  }
}

/** The value of one slot at the place with this number. */
type Reader = (at: number) => number;

/**
 * Each chain's state at so many evenly spaced draws, of which the last is the latest. Each quarter of a chain is taken
 * for a subchain. It was one, unless the fit is an older release's.
 */
export function storedStates(problem: Problem, posterior: Posterior, perChain: number): ChainState[] {
  const { draws } = posterior;
  const length = Math.floor(draws.perChain / LANES);
  const spaced = evenlySpacedToEnd(length, perChain);
  const places = tabulate(draws.chains, (chain) =>
    spaced.map((draw) => tabulate(LANES, (lane) => chain * draws.perChain + lane * length + draw)),
  ).flat(2);
  const stored = new StoredStates(problem, posterior, places);
  const blocks = tabulate(blockCounts(problem).blocks, (block) => block);
  return statesIn(stored.positions(), stored.blocks(blocks), places.length / LANES);
}
