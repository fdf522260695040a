// The module that every thread loads, bundled as dist/tasks.js. Workers run these tasks and nothing else.
import { designTasks } from "@certeq/design";
import { serveTasks } from "@certeq/pool";
import { leaveOneOutTask, summariseTask } from "@certeq/sampler";

export default serveTasks([...designTasks, leaveOneOutTask, summariseTask]);
