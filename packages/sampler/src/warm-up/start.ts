// Brings scattered chains near the posterior, without exact moves of the population, which need tuning first.

import { covarianceOf, leadingEigenvectors, linear, mean, type Random, sum, tabulate } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";
import type { ChainState } from "../chains/chain-state.ts";
import { Chains } from "../chains/chains.ts";
import { LANES, memoryLayoutOf } from "../chains/memory.ts";
import type { Tuning } from "../chains/tuning.ts";
import type { MoveTuning } from "../moves/hamiltonian.ts";
import { byHamiltonian, type HamiltonianName } from "../moves/moves.ts";
import { type Coordinates, coordinatesOf, flatten, meanCoordinate, sdCoordinate } from "../target/coordinates.ts";
import { earlierCoordinates } from "../target/log-prior.ts";
import { blockCounts, type Problem } from "../target/problem.ts";
import { firstProposal } from "./fit-proposal.ts";
import { refitSurrogates } from "./fit-surrogates.ts";
import { bringWithinPrior, priorModes } from "./prior-shape.ts";
import { DURATION, FIRST_STEP } from "./retune.ts";

// Starting values and lengths in this file were set by trial. They precede warm-up, and leave no trace in the target.
const START_SD = 0.5;
const START_SD_WITHIN = 0.25;
const SCATTER = 0.25;
const FIRST_JOINT_STEP = 0.3;
const PASSES = 6;

function scatteredState(problem: Problem, random: Random): ChainState {
  const layout = memoryLayoutOf(problem.hierarchy);
  const { hierarchy, roles, dimension, subject } = layout;
  const { blocks: count } = blockCounts(problem);
  const position = new Float32Array(dimension * LANES);
  const subjects = new Float32Array(count * subject.size * LANES);
  const slots = coordinatesOf(
    hierarchy,
    tabulate(dimension, (slot) => slot),
  );
  for (let lane = 0; lane < LANES; lane++) {
    for (const own of slots.components) {
      for (const slot of own.mean) position[slot * LANES + lane] = SCATTER * (2 * random.uniform() - 1);
      for (const slot of own.sd) position[slot * LANES + lane] = sdCoordinate(START_SD, 1);
    }
    for (const slot of slots.sdWithin) position[slot * LANES + lane] = sdCoordinate(START_SD_WITHIN, 1);
    for (const [k, slot] of hierarchy.earlier
      ? earlierCoordinates(slots, hierarchy.earlier.ofOneOccasion).entries()
      : [])
      position[slot * LANES + lane] = hierarchy.earlier?.mean[k] ?? 0;
    for (let s = 0; s < count; s++) {
      const values = roles.varying.map(
        (k) => hierarchy.centres[k] + hierarchy.units[k] * SCATTER * (2 * random.uniform() - 1),
      );
      for (const [slot, value] of [...values, 0, 0, hierarchy.types ? lane % 2 : 0].entries())
        subjects[(s * subject.size + slot) * LANES + lane] = value;
    }
  }
  return { position, state: subjects };
}

export function firstTuning(problem: Problem, random: Random): Tuning {
  const { roles, dimension, typeCount, surrogateSize, proposalSize } = memoryLayoutOf(problem.hierarchy);
  const { subjects, blocks } = blockCounts(problem);
  const move = (name: HamiltonianName): MoveTuning => {
    const size = name === "centred" ? dimension - roles.shared.length : dimension;
    return {
      mass: linear.diagonal(tabulate(size, () => 4 * subjects + 4)),
      stepSize: name === "joint" ? FIRST_JOINT_STEP : FIRST_STEP,
      duration: DURATION,
      frequency: { centred: 1, partiallyNonCentred: roles.shared.length > 0 ? 1 : 0.25, joint: 0 }[name],
    };
  };
  const proposal = firstProposal(roles.varying.length, random);
  return {
    surrogates: new Float32Array(blocks * typeCount * surrogateSize),
    proposals: new Float32Array(blocks * typeCount * proposalSize).map((_, i) => proposal[i % proposalSize]),
    steps: new Int32Array(blocks).fill(2),
    sweeps: 1,
    moves: byHamiltonian(move),
    ridge: new Float32Array(0),
  };
}

/** What one chain gives as it starts. */
export interface Started {
  readonly state: ChainState;
  readonly surrogates: Float32Array;
  /** Of the prior, in each coordinate. */
  readonly curvatures: readonly number[];
}

/** With the chains' mean surrogates, and with masses that allow for the prior. */
export function tuningAfterStart(tuning: Tuning, started: readonly Started[]): Tuning {
  const curvatures = linear.transpose(started.map((own) => own.curvatures)).map((column) => mean(column));
  return {
    ...tuning,
    surrogates: tuning.surrogates.map((_, i) => mean(started.map((own) => own.surrogates[i]))),
    moves: byHamiltonian((name) => {
      const move = tuning.moves[name];
      return { ...move, mass: linear.sum(move.mass, linear.diagonal(curvatures.slice(0, move.mass.length))) };
    }),
  };
}

/** The normal of the given subjects, drawn a little toward the typical one so that a few subjects suffice. */
function matchMoments(
  { layout: { hierarchy, roles } }: Chains,
  thetas: readonly number[][],
): { mean: number[]; sd: number[] } {
  const columns = roles.varying.map((k, i) => thetas.map((theta) => Number(meanCoordinate(hierarchy, k, theta[i]))));
  const centres = columns.map((column) => sum(column) / (column.length + 0.5));
  const spreads = columns.map(
    (column, i) => (sum(column.map((x) => (x - centres[i]) ** 2)) + 2 * START_SD ** 2) / (column.length + 2),
  );
  return { mean: centres, sd: spreads.map((spread) => sdCoordinate(Math.sqrt(spread), 1)) };
}

/** One slot of the first `count` blocks. */
function blockValues({ floats, layout }: Chains, count: number, lane: number, slot: number): number[] {
  return tabulate(count, (s) => floats.state[(s * layout.subject.size + slot) * LANES + lane]);
}

/** Sets each lane's components to the moments of the subjects that `split` gives them. */
function matchPopulation(chains: Chains, split: (thetas: number[][]) => number[][][]): void {
  const { layout, floats } = chains;
  for (let lane = 0; lane < LANES; lane++) {
    const thetas = linear.transpose(
      layout.roles.varying.map((_, i) => blockValues(chains, chains.subjectCount, lane, i)),
    );
    const old = coordinatesOf(
      layout.hierarchy,
      tabulate(layout.dimension, (slot) => floats.position[slot * LANES + lane]),
    );
    const components = split(thetas).map((members, c) => ({ ...old.components[c], ...matchMoments(chains, members) }));
    const coordinates: Coordinates<number> = { ...old, components };
    for (const [slot, value] of flatten(coordinates).entries()) floats.position[slot * LANES + lane] = value;
  }
}

/** Equal slices along the direction in which the subjects differ most. */
function slices({ layout: { hierarchy, roles } }: Chains, thetas: number[][]): number[][][] {
  const rows = thetas.map((theta) => roles.varying.map((k, i) => theta[i] / hierarchy.units[k]));
  const [{ vector: direction }] = leadingEigenvectors(covarianceOf(rows), 1);
  const order = rows.map((row, s) => ({ s, place: linear.dot(row, direction) })).sort((a, b) => a.place - b.place);
  const size = thetas.length / hierarchy.components;
  return tabulate(hierarchy.components, (c) =>
    order.slice(Math.round(c * size), Math.round((c + 1) * size)).map(({ s }) => thetas[s]),
  );
}

function fitFirstSurrogates(chains: Chains): Chains {
  chains.run.refresh();
  chains.run.tallySurrogates();
  refitSurrogates(chains);
  return chains;
}

/** Chains at a given state, such as an earlier fit's last draws, with surrogates fitted there. */
export const chainsWithSurrogates = (problem: Problem, tuning: Tuning, state: ChainState, random: Random): Chains =>
  fitFirstSurrogates(new Chains(problem, tuning, state, random));

export function startChains(problem: Problem, tuning: Tuning, random: Random): Chains {
  const chains = new Chains(problem, tuning, scatteredState(problem, random), random);
  const { run, layout } = chains;
  const { components, earlier } = layout.hierarchy;
  const modes = priorModes(chains);
  bringWithinPrior(chains, modes);
  fitFirstSurrogates(chains);
  for (let pass = 0; pass < PASSES; pass++) {
    run.step(1, 1);
    // The information costs several steps, so only the last pass and every second one before it fit the surrogates.
    if ((PASSES - pass) % 2 === 1) {
      run.tallySurrogates();
      refitSurrogates(chains);
    }
    if (earlier) continue;
    matchPopulation(chains, (thetas) =>
      pass < PASSES - 1 ? tabulate(components, () => thetas) : slices(chains, thetas),
    );
    bringWithinPrior(chains, modes);
  }
  for (let lane = 0; lane < LANES; lane++) {
    if (blockValues(chains, chains.blockCount, lane, layout.subject.logLikelihood).every(Number.isFinite)) continue;
    throw new InputError(
      'The model gives the choices of some subject likelihood 0 wherever it was tried. With a prize of 0, r must be below 1 under this scale: check `fixed`, or use `scale: "contextual"`.',
    );
  }
  return chains;
}
