import { covarianceOf, linear, type Matrix, mean, tabulate, type Vector } from "@certeq/numeric/internal";
import type { ChainState } from "../chains/chain-state.ts";
import { LANES, memoryLayoutOf } from "../chains/memory.ts";
import type { Problem } from "../target/problem.ts";

/** Of the parameters of all subjects together. */
export interface Spread {
  readonly centre: Vector;
  readonly covariance: Matrix;
}

export function spreadOf({ hierarchy }: Problem, chains: readonly ChainState[]): Spread {
  const { roles, subject } = memoryLayoutOf(hierarchy);
  const rows = chains.flatMap(({ state }) =>
    tabulate(state.length / subject.size, (at) => {
      const [block, lane] = [Math.floor(at / LANES), at % LANES];
      return roles.varying.map((_, i) => state[(block * subject.size + i) * LANES + lane]);
    }),
  );
  return { centre: linear.transpose(rows).map((column) => mean(column)), covariance: covarianceOf(rows) };
}
