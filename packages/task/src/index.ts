export { type Executor, inlineExecutor, type Progress, type RunOptions } from "./executor.ts";
export { InputError, parseInput } from "./input-error.ts";
export { runAll, runInOrder } from "./run-in-order.ts";
export { runTogether } from "./run-together.ts";
export { type AnyTask, defineTask, runChecked, type Task } from "./task.ts";
export { VERSION } from "./version.ts";
