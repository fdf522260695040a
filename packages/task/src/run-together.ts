import { type Checkpoint, type Executor, inlineExecutor, nextTurn, type RunOptions } from "./executor.ts";

/** The next job starts when fewer tasks than this are in flight for each unit of capacity. */
const DEPTH = 2;

/**
 * Runs jobs that each submit tasks, and gives their results in order. They overlap only as far as the executor
 * would otherwise go hungry, so memory follows its size and not their number. The first failure stops the rest.
 */
export async function runTogether<Result>(
  jobs: readonly ((options: RunOptions) => Promise<Result>)[],
  { executor = inlineExecutor, signal, onProgress }: RunOptions,
  stage: string,
): Promise<Result[]> {
  const failed = new AbortController();
  const ended = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])]);
  let [inFlight, done] = [0, 0];
  let wake = (): void => {};
  const counted = (inner: Executor): Executor => {
    const open = inner.checkpoint?.bind(inner);
    return {
      get capacity(): number {
        return inner.capacity;
      },
      run(task, input, own) {
        inFlight++;
        return inner.run(task, input, own).finally(() => {
          inFlight--;
          wake();
        });
      },
      checkpoint:
        open &&
        (<State>(name: string, input: unknown): Checkpoint<State> => {
          const checkpoint = open<State>(name, input);
          return { ...checkpoint, executor: counted(checkpoint.executor) };
        }),
    };
  };
  const results: Promise<Result>[] = [];
  for (const job of jobs) {
    // Each turn lets the running jobs submit their next tasks first.
    for (await nextTurn(); inFlight >= DEPTH * executor.capacity; await nextTurn()) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    if (ended.aborted) break;
    let share = 0;
    const reach = (latest: number): void => {
      done += latest - share;
      share = latest;
      onProgress?.({ stage, done, total: jobs.length });
    };
    const result = job({
      executor: counted(executor),
      signal: ended,
      onProgress: (own) => reach(Math.max(share, own.done / own.total || 0)),
    });
    result.then(
      () => reach(1),
      (error: unknown) => failed.abort(error),
    );
    results.push(result);
  }
  await Promise.allSettled(results);
  // An interrupted search gives its best battery so far, which must not pass for the finished one.
  ended.throwIfAborted();
  return Promise.all(results);
}
