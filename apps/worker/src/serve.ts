import { runWorker, type WorkerOptions } from "@certeq/pool/nats";
import { taskModule, taskVersion } from "./build.ts";

/** Serves every engine's tasks until the signal aborts, and resolves to the number finished. */
export function serve(options: Omit<WorkerOptions, "tasks" | "version">): Promise<number> {
  return runWorker({ ...options, tasks: taskModule, version: taskVersion });
}
