import type { Checkpoint, Executor, Task } from "@certeq/task/internal";
import { decode, encode, hash, type Parts } from "./codec.ts";
import { toFailure } from "./failure.ts";
import { holding, keyOf } from "./inputs.ts";
import { Journal } from "./journal.ts";
import { recordLength } from "./records.ts";
import type { OpenExecutor } from "./threads.ts";
import { onThisNode } from "./version.ts";

export interface ResumeOptions {
  /** Where finished work is kept. It is made when first needed. */
  folder: string;
  /** Names the code of the tasks. What another version kept, or another major version of Node, is set aside. */
  version: string;
  /** Work that finishes this soon is cheaper to redo than to keep, so short runs write nothing. Default: 3. */
  afterSeconds?: number;
  log?: (message: string) => void;
}

export interface ResumableExecutor extends OpenExecutor {
  /** How many states and finished tasks are on disk. */
  readonly kept: number;
  /** At most how long the work took that could not be written. It is 0 if no write has failed. */
  readonly unkeptSeconds: number;
  /** Deletes what was kept. Call it after `close`, once the run's results are safe. */
  discard(): void;
}

/** It depends on the work, so that no mishap with files can pass one state off as another. */
const stateKey = (id: string): string => hash(Buffer.from(id));
/** Of a hash, in hexadecimal: 96 bits. */
const ID_LENGTH = 24;
/**
 * A new state replaces the tasks before it once they take this share of the last state's bytes, and this many. So the
 * journal stays within 1.5 states, and writing states costs at most twice what writing the tasks does.
 */
const TASKS_PER_STATE = 0.5;
const LEAST_TASK_BYTES = 128 * 1024;

/**
 * Keeps finished work on disk, and answers from there when a later attempt asks again. Work is found by
 * the hash of its whole input, so changed data or options can never bring back a stale result.
 */
export function resumable(executor: Executor, options: ResumeOptions): ResumableExecutor {
  const { folder, afterSeconds = 3, log } = options;
  const journal = new Journal(folder, onThisNode(options.version));
  if (journal.setAside) {
    log?.(
      `${folder} held work of another release of certeq or of Node, which this run cannot use. ` +
        `It is set aside in ${journal.setAside}, which you may delete.`,
    );
  }
  const resuming = journal.records > 0;
  if (resuming) log?.(`Resuming from the work kept in ${folder}.`);
  let keepFrom = performance.now() + (resuming ? 0 : 1000 * afterSeconds);
  let failedAt: number | undefined;

  /** The bytes written, or undefined if the value was not kept. A fault may pass, so each value is tried. */
  function keep(value: () => unknown, write: (parts: Parts) => void): number | undefined {
    if (performance.now() < keepFrom) return undefined;
    try {
      const parts = encode(value());
      write(parts);
      return recordLength(parts);
    } catch (error) {
      if (failedAt === undefined) {
        const reason = toFailure(error).message;
        log?.(`Cannot write to ${folder} (${reason}). The run goes on, but new work cannot be resumed until it can.`);
      }
      failedAt ??= performance.now();
      return undefined;
    }
  }

  /** Hashing is put off until something is read or written, which a short run never does. */
  function checkpointOf<State>(findId: () => string): Checkpoint<State> {
    let knownId: string | undefined;
    const id = (): string => (knownId ??= findId());
    const saved = resuming ? journal.get(id(), stateKey(id())) : undefined;
    let stateBytes = saved ? recordLength(saved) : 0;
    // Of the tasks since that state. Infinite once one was not kept, as only a new state can make up for it.
    let taskBytes = 0;

    async function run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
      signal?.throwIfAborted();
      const key = resuming && journal.hasEarlier(id()) ? keyOf(task.name, input) : undefined;
      const kept = key && journal.get(id(), key);
      if (kept) {
        taskBytes += recordLength(kept);
        return decode(kept) as Output;
      }
      const output = await executor.run(task, input, signal);
      const write = (parts: Parts): void => journal.append(id(), key ?? keyOf(task.name, input), parts);
      taskBytes += keep(() => output, write) ?? Number.POSITIVE_INFINITY;
      return output;
    }

    function save(state: () => State): void {
      const bytes = keep(state, (parts) => journal.replace(id(), stateKey(id()), parts));
      if (bytes !== undefined) [stateBytes, taskBytes] = [bytes, 0];
    }

    return {
      saved: saved && (decode(saved) as State),
      executor: {
        get capacity(): number {
          return executor.capacity;
        },
        run: (task, input, signal) => holding(input, () => run(task, input, signal)),
        checkpoint: (name, input) => checkpointOf(() => id() + keyOf(name, input).slice(0, ID_LENGTH)),
      },
      reach(state): void {
        if (taskBytes >= Math.max(LEAST_TASK_BYTES, TASKS_PER_STATE * stateBytes)) save(state);
      },
      finish: (state) => save(() => state),
    };
  }

  const { run, checkpoint } = checkpointOf(() => "run").executor;
  return {
    get capacity(): number {
      return executor.capacity;
    },
    get kept(): number {
      return journal.records;
    },
    get unkeptSeconds(): number {
      return failedAt === undefined ? 0 : afterSeconds + (performance.now() - failedAt) / 1000;
    },
    run,
    checkpoint,
    async close(): Promise<void> {
      keepFrom = Number.POSITIVE_INFINITY;
    },
    discard: () => journal.discard(),
  };
}
