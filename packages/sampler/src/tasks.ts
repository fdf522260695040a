import type { AnyTask } from "@certeq/task/internal";
import { leaveOneOutTask } from "./comparison/score-fit.ts";
import { summariseTask } from "./diagnostics/summarise-draws.ts";
import { sampleTask, warmUpTask } from "./mcmc/tasks.ts";

/** What a worker must serve for this engine. */
export const samplerTasks: readonly AnyTask[] = [warmUpTask, sampleTask, summariseTask, leaveOneOutTask];
