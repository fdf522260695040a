// Where the chains were at stored draws. It is the inverse of what `record` writes, up to rounding.
import { columnOf, findColumn, type Posterior, toWorking, VARIABLE } from "@certeq/model/internal";
import { evenlySpacedToEnd, symmetricFrom, tabulate } from "@certeq/numeric/internal";
import { type ChainState, equalPart } from "../chains/chain-state.ts";
import { LANES, MemoryLayout } from "../chains/memory.ts";
import { covarianceCoordinates, flatten, meanCoordinate, sdCoordinate } from "../target/coordinates.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
import { type VariableCounts, variableCounts } from "../target/variables.ts";

function positionAt({ hierarchy, roles }: MemoryLayout, { structure, draws }: Posterior, draw: number): number[] {
  const { units, spreads, regressed } = hierarchy;
  const value = (variable: string): number => columnOf(draws, variable)[draw];
  const own = roles.varying.map((k) => roles.all[k].name);
  const meanOf = (k: number, c = 0): number =>
    meanCoordinate(hierarchy, k, value(VARIABLE.mean(structure, roles.all[k].name, c)));
  const share = (c: number): number => value(VARIABLE.componentShare(c));
  return flatten({
    components: tabulate(hierarchy.components, (c) => {
      const sd = own.map((name) => value(VARIABLE.sd(structure, name, c)));
      const cor = (i: number, j: number): number =>
        i === j ? 1 : (findColumn(draws, VARIABLE.cor(structure, own[j], own[i], c))?.[draw] ?? 0);
      const covariance = symmetricFrom(own.length, (i, j) => sd[i] * sd[j] * cor(i, j));
      return { mean: roles.varying.map((k) => meanOf(k, c)), ...covarianceCoordinates(hierarchy, covariance) };
    }),
    componentOdds: tabulate(hierarchy.components - 1, (c) => Math.log(share(c + 1) / share(0))),
    typeOdds: hierarchy.types ? [-Math.log(1 / value(VARIABLE.expectedUtilityShare) - 1)] : [],
    sdWithin: hierarchy.occasions
      ? roles.varying.map((k, i) => sdCoordinate(value(VARIABLE.sdWithin(own[i])), units[k]))
      : [],
    effects: roles.varying.map((k, i) =>
      regressed.includes(own[i])
        ? (structure.regressors?.terms ?? []).map(
            (term, t) => (value(VARIABLE.effect(own[i], term)) * spreads[t]) / units[k],
          )
        : [],
    ),
    shared: roles.shared.map((k) => meanOf(k)),
  }).map(Number);
}

/** Reads some of the stored draws, four to a vector of lanes, as the chains hold them. */
export class StoredStates {
  readonly #problem: Problem;
  readonly #posterior: Posterior;
  readonly #layout: MemoryLayout;
  readonly #counts: VariableCounts;
  readonly #places: readonly number[];

  /** By default the places are all the draws, in order. */
  constructor(problem: Problem, posterior: Posterior, places?: readonly number[]) {
    this.#problem = problem;
    this.#posterior = posterior;
    this.#layout = new MemoryLayout(problem.hierarchy);
    this.#counts = variableCounts(problem.hierarchy);
    this.#places = places ?? tabulate(posterior.draws.chains * posterior.draws.perChain, (draw) => draw);
  }

  /** The `position` of each four draws, end to end. */
  positions(): Float32Array {
    const positions = this.#places.map((draw) => positionAt(this.#layout, this.#posterior, draw));
    return this.#interleaved(tabulate(this.#layout.dimension, (slot) => (at) => positions[at][slot]));
  }

  /** The `state` of these blocks at each four draws, end to end. The chains compute the log-likelihood themselves. */
  blocks(blocks: readonly number[]): Float32Array {
    return this.#interleaved(blocks.flatMap((block) => this.#slotReaders(block)));
  }

  /** The numbers of a block's columns. */
  variablesOf(block: number): number[] {
    const { population, perSubject, perOccasion } = this.#counts;
    const { subjects } = blockCounts(this.#problem);
    const first = population + perSubject * Math.min(block, subjects) + perOccasion * Math.max(0, block - subjects);
    return tabulate(block < subjects ? perSubject : perOccasion, (v) => first + v);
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
  const count = places.length / LANES;
  const [positions, states] = [stored.positions(), stored.blocks(tabulate(blockCounts(problem).blocks, (b) => b))];
  return tabulate(count, (at) => ({
    position: equalPart(positions, at, count).slice(),
    state: equalPart(states, at, count).slice(),
  }));
}
