import type { AnyTask } from "@certeq/task/internal";
import { judgeTask } from "./judge-task.ts";

export const welfareTasks: readonly AnyTask[] = [judgeTask];
