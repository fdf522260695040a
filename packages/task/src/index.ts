export type { Executor, Progress, RunOptions } from "./executor.ts";
export { InputError } from "./input-error.ts";
export { runAll } from "./run-in-order.ts";
export { defineTask, type Task } from "./task.ts";
