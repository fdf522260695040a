import { type AnyTask, runChecked } from "@certeq/task/internal";
import { type Failure, toFailure } from "./failure.ts";

export interface Call {
  name: string;
  input: unknown;
}

export type Outcome = { output: unknown } | { failure: Failure };

/** Makes the default export of a module of tasks. A call can name these tasks and nothing else. */
export function serveTasks(tasks: readonly AnyTask[]): (call: Call) => Promise<Outcome> {
  const registry = new Map<string, AnyTask>();
  for (const task of tasks) {
    if (registry.has(task.name)) throw new Error(`Two tasks are named "${task.name}".`);
    registry.set(task.name, task);
  }
  return async ({ name, input }) => {
    try {
      const task = registry.get(name);
      if (!task) throw new Error(`No task named ${JSON.stringify(name)} is registered.`);
      return { output: await runChecked(task, input) };
    } catch (error) {
      return { failure: toFailure(error) };
    }
  };
}
