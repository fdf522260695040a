// What an iteration costs, in units of the time that a likelihood spends on one integer of its table: about 2 ns.
// The figures are rough timings, and are fixed so that draws never depend on a clock.
import { sum } from "@certeq/numeric/internal";
import type { Tuning } from "../chains/tuning.ts";
import { pathOf } from "../moves/hamiltonian.ts";
import { type ByHamiltonian, HAMILTONIAN_MOVES } from "../moves/moves.ts";
import { FRESH_PER_EVEN } from "../moves/pools.ts";
import type { Problem } from "../target/problem.ts";

const STEP = 120;
const [CENTRED_GRADIENT, STANDARDISED_GRADIENT] = [25, 150];
const LIKELIHOODS_PER_SCORE = 1.8;
const [PARTICLE, PATTERN] = [40, 3];

function costOfMarginal({ patterns }: Problem, { marginal }: Tuning): number {
  if (!patterns || !marginal) return 0;
  const { tries, poolSize } = marginal;
  const strata = patterns.strata.map((stratum) => {
    const particle = PARTICLE + patterns.battery.ints.length + PATTERN * stratum.patterns.length;
    const subjects = sum(stratum.patterns.map((pattern) => pattern.subjects.length));
    return subjects * (STEP + particle) + particle * poolSize * (1 + tries + 2 * FRESH_PER_EVEN);
  });
  return sum(strata);
}

const costOfLikelihood = ({ tables }: Problem): number => tables.ints.length / tables.starts.length;

/** Of these blocks' steps in one iteration of one chain. A subject's step evaluates all of their occasions. */
export function costOfSteps(problem: Problem, { steps }: Tuning, blocks: Iterable<number> = steps.keys()): number {
  const evaluations = Array.from(blocks, (block) => steps[block] * (problem.occasionCounts?.[block] ?? 1));
  return sum(evaluations) * (STEP + costOfLikelihood(problem));
}

/** Of one iteration of one chain. */
export function costOf(problem: Problem, tuning: Tuning): number {
  const { moves, sweeps } = tuning;
  const standardised = STANDARDISED_GRADIENT + LIKELIHOODS_PER_SCORE * costOfLikelihood(problem);
  const gradient: ByHamiltonian<number> = {
    centred: CENTRED_GRADIENT,
    partiallyNonCentred: standardised,
    joint: standardised,
  };
  const updates = HAMILTONIAN_MOVES.map(
    (name) => moves[name].frequency * (pathOf(moves[name]).count + 1) * problem.tables.starts.length * gradient[name],
  );
  return sweeps * (costOfSteps(problem, tuning) + sum(updates)) + costOfMarginal(problem, tuning);
}
