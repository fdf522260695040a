import type { AnyTask } from "@certeq/task/internal";
import { leaveOneOutTask } from "./comparison/cross-validate.ts";
import { summariseTask } from "./diagnostics/summarise-draws.ts";
import { exploreTask, learnTask, redrawTask, sampleTask, startTask, warmUpTask } from "./fit/chain-tasks.ts";

/** What a worker must serve for this engine. */
export const samplerTasks: readonly AnyTask[] = [
  startTask,
  warmUpTask,
  learnTask,
  exploreTask,
  sampleTask,
  redrawTask,
  summariseTask,
  leaveOneOutTask,
];
