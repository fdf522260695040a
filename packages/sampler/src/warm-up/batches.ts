// Cuts a study into batches of subjects, for warm-up to learn about them in parallel.
import { someTables } from "@certeq/model/internal";
import { sum, tabulate } from "@certeq/numeric/internal";
import { type Span, spansOf } from "@certeq/task/internal";
import type { ChainState } from "../chains/chain-state.ts";
import { LEARNT, type Learnt, type Tuning } from "../chains/tuning.ts";
import { blockCounts, type Problem } from "../target/problem.ts";

type Numbers = Float32Array | Float64Array | Int32Array;

export class SubjectBatch {
  readonly #whole: Problem;
  readonly #blockCount: number;
  /** The blocks of its subjects, and of their occasions if there are any. */
  readonly #spans: readonly Span[];

  constructor(whole: Problem, subjects: Span) {
    const { occasionCounts } = whole;
    const counts = blockCounts(whole);
    this.#whole = whole;
    this.#blockCount = counts.blocks;
    const occasions = occasionCounts && {
      first: counts.subjects + sum(occasionCounts.subarray(0, subjects.first)),
      count: sum(occasionCounts.subarray(subjects.first, subjects.first + subjects.count)),
    };
    this.#spans = occasions ? [subjects, occasions] : [subjects];
  }

  get blocks(): number[] {
    return this.#spans.flatMap(({ first, count }) => tabulate(count, (block) => first + block));
  }

  get problem(): Problem {
    const { hierarchy, tables, occasionCounts, covariates, patterns } = this.#whole;
    const [subjects, withTables = subjects] = this.#spans;
    const first = withTables.first - (occasionCounts?.length ?? 0);
    return {
      hierarchy,
      tables: someTables(tables, first, withTables.count),
      occasionCounts: occasionCounts?.slice(subjects.first, subjects.first + subjects.count),
      covariates: this.#own(covariates),
      // A batch makes no marginal update, but with the same kernels as the whole it need not compile its own.
      patterns: patterns && { ...patterns, strata: [] },
    };
  }

  tuning(whole: Tuning): Tuning {
    const own = [...LEARNT, "steps" as const].map((region) => [region, this.#own(whole[region])]);
    return { ...whole, ...Object.fromEntries(own), marginal: undefined };
  }

  snapshot({ position, state }: ChainState): ChainState {
    return { position, state: this.#own(state) };
  }

  /** Writes what was learnt of this batch into the arrays of the whole study. */
  put(own: Learnt, whole: Learnt): void {
    for (const region of LEARNT) {
      let at = 0;
      for (const part of this.#parts(whole[region])) {
        part.set(own[region].subarray(at, at + part.length));
        at += part.length;
      }
    }
  }

  #parts<Values extends Numbers>(byBlock: Values): Values[] {
    const size = byBlock.length / this.#blockCount;
    return this.#spans.map(({ first, count }) => byBlock.subarray(first * size, (first + count) * size) as Values);
  }

  #own<Values extends Numbers>(byBlock: Values): Values {
    const parts = this.#parts(byBlock);
    const own = byBlock.slice(0, sum(parts.map(({ length }) => length))) as Values;
    for (const [k, part] of parts.entries()) own.set(part, k * parts[0].length);
    return own;
  }
}

export const subjectBatches = (problem: Problem, size: number): SubjectBatch[] =>
  Array.from(spansOf(blockCounts(problem).subjects, size), (span) => new SubjectBatch(problem, span));
