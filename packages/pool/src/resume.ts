import type { Executor, Task } from "@certeq/task";
import { decode, encode, join, split } from "./codec.ts";
import { toFailure } from "./failure.ts";
import { holding, keyOf } from "./inputs.ts";
import { Journal } from "./journal.ts";
import type { OpenExecutor } from "./threads.ts";

export interface ResumeOptions {
  /** Where finished tasks are kept. It is made when first needed. */
  folder: string;
  /** Names the code of the tasks: results of another version are never used. */
  version: string;
  /** Tasks that finish this soon are cheaper to redo than to keep, so short runs write nothing. Default: 3. */
  afterSeconds?: number;
  log?: (message: string) => void;
}

export interface ResumableExecutor extends OpenExecutor {
  /** How many finished tasks are on disk. */
  readonly kept: number;
  /** Deletes what was kept. Call it after `close`, once the run's results are safe. */
  discard(): void;
}

/**
 * Keeps finished tasks on disk, and answers from there when a later attempt asks again. A result is found by
 * the hash of its whole input, so changed data or options can never bring back a stale one.
 */
export function resumable(executor: Executor, options: ResumeOptions): ResumableExecutor {
  const { folder, version, afterSeconds = 3, log } = options;
  const journal = new Journal(folder);
  const resuming = journal.size > 0;
  if (resuming) log?.(`Resuming: ${journal.size} finished tasks are in ${folder}.`);
  let added = 0;
  let keepFrom = performance.now() + (resuming ? 0 : 1000 * afterSeconds);

  function keep(key: string, output: unknown): void {
    const bytes = join(encode(output));
    try {
      journal.add(key, bytes);
      added++;
    } catch (error) {
      keepFrom = Number.POSITIVE_INFINITY;
      log?.(`The run goes on, but what it finishes from now on cannot be resumed: ${toFailure(error).message}`);
    }
  }

  async function run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
    signal?.throwIfAborted();
    const key = resuming ? keyOf(version, task.name, input) : undefined;
    const kept = key && journal.get(key);
    if (kept) return decode(split(kept)) as Output;
    const output = await executor.run(task, input, signal);
    if (performance.now() >= keepFrom) keep(key ?? keyOf(version, task.name, input), output);
    return output;
  }

  return {
    get capacity(): number {
      return executor.capacity;
    },
    get kept(): number {
      return journal.size + added;
    },
    run: (task, input, signal) => holding(input, () => run(task, input, signal)),
    async close(): Promise<void> {
      keepFrom = Number.POSITIVE_INFINITY;
      journal.close();
    },
    discard: () => journal.discard(),
  };
}
