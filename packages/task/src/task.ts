import type { ZodType } from "zod";

/**
 * A pure function with a name. Inputs and outputs are data: plain objects, arrays, text,
 * booleans, null, undefined, numbers (NaN and infinities too) and typed arrays. `run` must not change its input.
 * It may return a promise only in order to call an engine in its own thread.
 */
export interface Task<Input, Output> {
  /** Unique among all engines, such as "sampler.round". */
  readonly name: string;
  readonly input: ZodType<Input>;
  run(input: Input): Output;
}

/** A task as a worker's registry holds it. */
export type AnyTask = Task<unknown, unknown>;

export function defineTask<Input, Output>(
  name: string,
  input: ZodType<Input>,
  run: (input: Input) => Output,
): Task<Input, Output> {
  return { name, input, run };
}

/** How every executor runs a task in the end: check the input, then call. */
export function runChecked<Input, Output>(task: Task<Input, Output>, input: unknown): Output {
  return task.run(task.input.parse(input));
}
