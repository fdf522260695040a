import type { Choices, Posterior, Prior } from "@certeq/model/internal";
import type { RunOptions } from "@certeq/task";

export interface Refit extends Posterior {
  readonly prior: Prior;
  readonly converged: boolean;
  readonly summary: readonly Readonly<{ variable: string } & Record<"mean" | "sd" | "q5" | "q95", number>>[];
}

/** The sampler's `fit`, or a function that calls it with settings of your own and these changes. */
export type Fitter = (choices: Choices, changes: { readonly prior?: Prior }, options: RunOptions) => Promise<Refit>;
