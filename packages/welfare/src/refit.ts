import type { Choices, Posterior, Prior } from "@certeq/model";
import { tabulate } from "@certeq/numeric";
import { inlineExecutor, type RunOptions } from "@certeq/task";

export interface Refit extends Posterior {
  readonly prior: Prior;
  readonly converged: boolean;
  readonly summary: readonly Readonly<{ variable: string } & Record<"mean" | "sd" | "q5" | "q95", number>>[];
}

/** The sampler's `fit`, or a function that calls it with settings of your own and these changes. */
export type Fitter = (choices: Choices, changes: { readonly prior?: Prior }, options: RunOptions) => Promise<Refit>;

/** Each fit in flight holds its draws, so their number follows the executor's capacity. */
const FITS_PER_SLOT = 2;
const LEAST_IN_FLIGHT = 4;

/** Runs jobs that each submit tasks, enough at once to keep the executor full. The first failure stops the rest. */
export async function runTogether<Output>(
  jobs: readonly ((options: RunOptions) => Promise<Output>)[],
  { executor = inlineExecutor, signal, onProgress }: RunOptions,
  stage: string,
): Promise<Output[]> {
  const failed = new AbortController();
  const options = { executor, signal: AbortSignal.any([failed.signal, ...(signal ? [signal] : [])]) };
  const results = new Array<Output>(jobs.length);
  let [started, done] = [0, 0];
  // Counting the room after each job lets workers that join late be used.
  const fill = async (): Promise<void> => {
    const room = Math.max(LEAST_IN_FLIGHT, FITS_PER_SLOT * executor.capacity) - (started - done);
    const places = tabulate(Math.min(room, jobs.length - started), () => started++);
    await Promise.all(
      places.map(async (place) => {
        results[place] = await jobs[place](options);
        done++;
        onProgress?.({ stage, done, total: jobs.length });
        await fill();
      }),
    );
  };
  onProgress?.({ stage, done, total: jobs.length });
  await fill().catch((error: unknown) => {
    failed.abort(error);
    throw error;
  });
  return results;
}
