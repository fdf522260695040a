import { inlineExecutor, type RunOptions } from "./executor.ts";
import type { Task } from "./task.ts";

/** Finished results may wait behind a slow one; this many for each unit of capacity. */
const LOOK_AHEAD = 4;

/**
 * Yields each input's result in the order of the inputs, so that merging never depends on timing.
 * Inputs are taken only as there is room, which keeps memory flat however many there are.
 */
export async function* runInOrder<Input, Output>(
  task: Task<Input, Output>,
  inputs: Iterable<Input>,
  { executor = inlineExecutor, signal }: RunOptions = {},
): AsyncGenerator<Output> {
  const abandoned = new AbortController();
  const remaining = inputs[Symbol.iterator]();
  const pending: Promise<Output>[] = [];
  try {
    while (true) {
      while (pending.length < LOOK_AHEAD * executor.capacity) {
        const next = remaining.next();
        if (next.done) break;
        const result = executor.run(task, next.value, AbortSignal.any([abandoned.signal, ...(signal ? [signal] : [])]));
        // A failure is raised when its turn comes, not as an unhandled rejection.
        result.catch(() => {});
        pending.push(result);
      }
      const first = pending.shift();
      if (!first) return;
      yield await first;
    }
  } finally {
    if (pending.length > 0) abandoned.abort();
  }
}

/** All results, in the order of the inputs. With a `stage`, each one is reported as progress. */
export async function runAll<Input, Output>(
  task: Task<Input, Output>,
  inputs: readonly Input[],
  options: RunOptions = {},
  stage?: string,
): Promise<Output[]> {
  const results: Output[] = [];
  for await (const result of runInOrder(task, inputs, options)) {
    results.push(result);
    if (stage) options.onProgress?.({ stage, done: results.length, total: inputs.length });
  }
  return results;
}
