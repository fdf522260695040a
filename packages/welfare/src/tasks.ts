import type { AnyTask } from "@certeq/task/internal";
import { surplusTask } from "./surplus-task.ts";

export const welfareTasks: readonly AnyTask[] = [surplusTask];
