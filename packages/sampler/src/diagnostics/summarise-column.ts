import {
  hdiOfSorted,
  mean,
  modeOfSorted,
  quantileOfSorted,
  RadixSorter,
  standardDeviation,
} from "@certeq/numeric/internal";
import { type Segments, segmentsOf } from "./autocovariance.ts";
import { ess, rhat } from "./mixing.ts";
import { foldedRankNormalised, rankNormalised } from "./rank-normalise.ts";

/** The numeric columns of summary.csv. The highest-density interval holds 90%. */
export const SUMMARY_STATISTICS = [
  "mean",
  "sd",
  "mode",
  "q5",
  "median",
  "q95",
  "hdi_low",
  "hdi_high",
  "mcse_mean",
  "ess_bulk",
  "ess_tail",
  "rhat",
] as const;

export type ColumnSummary = Record<(typeof SUMMARY_STATISTICS)[number], number>;
type Mixing = Pick<ColumnSummary, "mcse_mean" | "ess_bulk" | "ess_tail" | "rhat">;

const UNKNOWN = Object.fromEntries(SUMMARY_STATISTICS.map((name) => [name, Number.NaN])) as ColumnSummary;
const LEAST_DRAWS_PER_CHAIN = 4;

/** The buffers for columns of one shape. */
class Workspace {
  readonly chains: number;
  readonly draws: number;
  readonly #half: number;
  readonly #all: RadixSorter;
  readonly #kept: RadixSorter;
  readonly #keptDraws: Float32Array;
  readonly #marks: Float64Array;

  constructor(chains: number, draws: number) {
    if (!Number.isInteger(draws / chains)) throw new RangeError(`${draws} draws do not make ${chains} equal chains`);
    this.chains = chains;
    this.draws = draws;
    this.#half = Math.floor(draws / chains / 2);
    const kept = 2 * chains * this.#half;
    this.#all = new RadixSorter(draws);
    this.#kept = kept === draws ? this.#all : new RadixSorter(kept);
    this.#keptDraws = new Float32Array(kept);
    this.#marks = new Float64Array(kept);
  }

  summarise(column: Float32Array): ColumnSummary {
    const centre = mean(column);
    if (!Number.isFinite(centre)) return { ...UNKNOWN };
    const sorted = this.#all.sort(column);
    const sd = sorted[0] === sorted[sorted.length - 1] ? 0 : standardDeviation(column, centre);
    const [q5, median, q95] = [0.05, 0.5, 0.95].map((share) => quantileOfSorted(sorted, share));
    const [hdi_low, hdi_high] = hdiOfSorted(sorted, 0.9);
    const mixing = this.#canJudge(column) ? this.#mixing(column, sd, q5, q95) : {};
    return {
      ...UNKNOWN,
      mean: centre,
      sd,
      mode: modeOfSorted(sorted, sd),
      q5,
      median,
      q95,
      hdi_low,
      hdi_high,
      ...mixing,
    };
  }

  essMean(column: Float32Array): number {
    return this.#canJudge(column) ? ess(this.#halves(this.#split(column))) : Number.NaN;
  }

  #halves(values: Float32Array | Float64Array): Segments {
    return segmentsOf(values, 2 * this.chains);
  }

  #canJudge(column: Float32Array): boolean {
    if (this.draws / this.chains < LEAST_DRAWS_PER_CHAIN) return false;
    return this.chains > 1 || column.some((draw) => draw !== column[0]);
  }

  /** Halves must be equal, so a chain of odd length loses its middle draw. */
  #split(column: Float32Array): Float32Array {
    if (this.#kept === this.#all) return column;
    const half = this.#half;
    for (let chain = 0; chain < this.chains; chain++) {
      const start = chain * (2 * half + 1);
      this.#keptDraws.set(column.subarray(start, start + half), 2 * chain * half);
      this.#keptDraws.set(column.subarray(start + half + 1, start + 2 * half + 1), (2 * chain + 1) * half);
    }
    return this.#keptDraws;
  }

  #mixing(column: Float32Array, sd: number, q5: number, q95: number): Mixing {
    if (this.#kept !== this.#all) this.#kept.sort(this.#split(column));
    const bulk = this.#halves(rankNormalised(this.#kept));
    const [ess_bulk, bulkRhat] = [ess(bulk), rhat(bulk)];
    const foldedRhat = rhat(this.#halves(foldedRankNormalised(this.#kept)));
    return {
      mcse_mean: sd / Math.sqrt(this.essMean(column)),
      ess_bulk,
      ess_tail: this.#essTail(q5, q95),
      rhat: Math.max(bulkRhat, foldedRhat),
    };
  }

  /** An indicator has the same ESS as its complement, so only the draws in each tail are marked. */
  #essTail(q5: number, q95: number): number {
    const { sorted, order } = this.#kept;
    const marks = this.#marks.fill(0);
    for (let i = 0; i < sorted.length && sorted[i] <= q5; i++) marks[order[i]] = 1;
    const lower = ess(this.#halves(marks));
    marks.fill(0);
    for (let i = sorted.length - 1; i >= 0 && sorted[i] > q95; i--) marks[order[i]] = 1;
    return Math.min(lower, ess(this.#halves(marks)));
  }
}

let lastWorkspace: Workspace | undefined;

function workspaceFor(column: Float32Array, chains: number): Workspace {
  if (lastWorkspace?.chains !== chains || lastWorkspace.draws !== column.length) {
    lastWorkspace = new Workspace(chains, column.length);
  }
  return lastWorkspace;
}

/**
 * Summarises one variable's draws, given chain after chain. In the cases where the formulas have no answer, a test
 * such as `rhat < 1.01 && ess_bulk >= 1000` fails unless all is well:
 * - a NaN or infinite draw makes everything NaN;
 * - chains stuck at different values have an infinite R-hat;
 * - a value on which several chains always agree is known exactly: R-hat is 1 and every draw is effective;
 * - one chain that never moves, or fewer than four draws a chain, have NaN diagnostics.
 */
export function summariseColumn(column: Float32Array, chains: number): ColumnSummary {
  return workspaceFor(column, chains).summarise(column);
}

/** The effective sample size for the mean. It needs no sort, so it suits a running check. */
export function essMean(column: Float32Array, chains: number): number {
  return workspaceFor(column, chains).essMean(column);
}
