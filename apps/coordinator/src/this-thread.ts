// A task in this thread blocks the event loop, and with it every listener for a signal. To run the tasks on a second
// thread instead would load and compile everything again, which costs more than half a second.
import { runInNewContext } from "node:vm";
import type { OpenExecutor } from "@certeq/pool";
import { inlineExecutor, type Task } from "@certeq/task/internal";

/** A signal can wait for a task that takes less of the processor than this. */
const SHORT_MICROSECONDS = 1e6;

/** Ctrl-C breaks off the work, and then counts as usual. Nothing can catch SIGTERM meanwhile, so it ends the process. */
function interruptibly<Output>(work: () => Output): Output {
  const listeners = process.listeners("SIGTERM");
  process.removeAllListeners("SIGTERM");
  try {
    return runInNewContext("work()", { work }, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") process.emit("SIGINT");
    throw error;
  } finally {
    for (const listener of listeners) process.on("SIGTERM", listener);
  }
}

/** Runs tasks in this thread. Only a task whose last call was short may keep a signal waiting. */
export function thisThreadExecutor(): OpenExecutor {
  const short = new Set<string>();
  function timed<Input, Output>(task: Task<Input, Output>, input: Input): Output {
    const before = process.cpuUsage();
    const output = short.has(task.name) ? task.run(input) : interruptibly(() => task.run(input));
    if (process.cpuUsage(before).user < SHORT_MICROSECONDS) short.add(task.name);
    else short.delete(task.name);
    return output;
  }
  return {
    capacity: 1,
    run: (task, input, signal) => inlineExecutor.run({ ...task, run: (own) => timed(task, own) }, input, signal),
    close: async () => {},
  };
}
