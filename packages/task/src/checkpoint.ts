import { type Checkpoint, inlineExecutor, type RunOptions } from "./executor.ts";

export interface OpenCheckpoint<State> extends Omit<Checkpoint<State>, "executor"> {
  /** For the tasks of this piece of work. */
  readonly options: RunOptions;
}

/** The executor's checkpoint for a piece of work, or one that keeps nothing if it has none. */
export function openCheckpoint<State>(name: string, input: unknown, options: RunOptions): OpenCheckpoint<State> {
  const checkpoint = (options.executor ?? inlineExecutor).checkpoint?.<State>(name, input);
  if (!checkpoint) return { saved: undefined, options, reach: () => {}, finish: () => {} };
  const { executor, ...rest } = checkpoint;
  return { ...rest, options: { ...options, executor } };
}

/** Does a piece of work, unless an earlier attempt has. Its result is then kept in place of all its tasks. */
export async function remembered<Result>(
  name: string,
  input: unknown,
  options: RunOptions,
  work: (options: RunOptions) => Promise<Result>,
): Promise<Result> {
  const checkpoint = openCheckpoint<Result>(name, input, options);
  if (checkpoint.saved !== undefined) return checkpoint.saved;
  const result = await work(checkpoint.options);
  checkpoint.finish(result);
  return result;
}
