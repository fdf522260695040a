import { setImmediate as turn } from "node:timers/promises";
import type { Executor, RunOptions } from "@certeq/task";

/** The next piece starts when fewer tasks than this are in flight for each unit of capacity. */
const DEPTH = 2;

/**
 * Does the work for each item, and gives the results in order. Pieces overlap only as far as the executor
 * would otherwise go hungry, so that memory follows the size of the cluster and not that of the grid.
 */
export async function overlap<Item, Result>(
  stage: string,
  items: readonly Item[],
  work: (item: Item, options: RunOptions) => Promise<Result>,
  { executor, signal, onProgress }: Required<RunOptions>,
): Promise<Result[]> {
  const failed = new AbortController();
  const ended = AbortSignal.any([signal, failed.signal]);
  let [inFlight, done] = [0, 0];
  let wake = (): void => {};
  const counting: Executor = {
    get capacity(): number {
      return executor.capacity;
    },
    run(task, input, own) {
      inFlight++;
      return executor.run(task, input, own).finally(() => {
        inFlight--;
        wake();
      });
    },
  };
  const results: Promise<Result>[] = [];
  for (const item of items) {
    // Each turn lets the running pieces submit their next tasks first.
    for (await turn(); inFlight >= DEPTH * executor.capacity; await turn()) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    if (ended.aborted) break;
    let share = 0;
    const reach = (latest: number): void => {
      done += latest - share;
      share = latest;
      onProgress({ stage, done, total: items.length });
    };
    const result = work(item, { executor: counting, signal: ended, onProgress: (own) => reach(own.done / own.total) });
    result.then(
      () => reach(1),
      (error: unknown) => failed.abort(error),
    );
    results.push(result);
  }
  await Promise.allSettled(results);
  // An interrupted search gives its best battery so far, which a sweep must not take for the finished one.
  ended.throwIfAborted();
  return Promise.all(results);
}
