import { runChecked, type Task } from "./task.ts";

/** Runs tasks somewhere. Only the caller submits: a task never waits for another. */
export interface Executor {
  /** How many tasks are worth having in flight. It may change during a run, and must never shape a result. */
  readonly capacity: number;
  /** Rejects with the task's own error, or with the signal's reason. */
  run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output>;
}

export interface Progress {
  /** What is being done, in a few words. */
  stage: string;
  done: number;
  total: number;
}

/** The last argument of every long call. */
export interface RunOptions {
  /** Default: this thread. */
  executor?: Executor;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Node runs timers that are due back to back, and would never get to Ctrl-C. Browsers have only timers. */
const defer: (callback: () => void) => unknown = Reflect.get(globalThis, "setImmediate") ?? setTimeout;
let lastTurn: Promise<void> = Promise.resolve();

export const nextTurn = (): Promise<void> => new Promise((resume) => defer(() => resume()));

export const inlineExecutor: Executor = {
  capacity: 1,
  async run(task, input, signal) {
    // A turn of the event loop for each task lets an abort arrive and a page repaint.
    lastTurn = lastTurn.then(nextTurn);
    await lastTurn;
    signal?.throwIfAborted();
    return runChecked(task, input);
  },
};
