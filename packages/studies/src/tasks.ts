import type { AnyTask } from "@certeq/task/internal";
import { studyTask } from "./recovery/simulated-study.ts";

/** What a worker must serve for this package, beside the tasks of the engines that it calls. */
export const studiesTasks: readonly AnyTask[] = [studyTask];
