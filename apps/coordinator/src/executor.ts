import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type OpenExecutor, type ResumableExecutor, resumable, threadExecutor } from "@certeq/pool";
import type { RunOptions } from "@certeq/task";
import { taskModule, taskVersion } from "@certeq/worker";
import type { Context } from "./cli/command.ts";
import { usesCluster } from "./options/cluster.ts";
import { thisThreadExecutor } from "./this-thread.ts";

export interface CommandExecutor extends Pick<RunOptions, "onProgress"> {
  executor: ResumableExecutor;
  /** `finished` is false when the command failed. */
  close(finished: boolean): Promise<void>;
}

type Backend = OpenExecutor & Pick<RunOptions, "onProgress">;

async function openBackend(command: string, context: Context): Promise<Backend> {
  const { options } = context;
  if (usesCluster(options)) {
    const { joinCluster } = await import("./cluster.ts");
    return joinCluster(command, context);
  }
  const { threads = availableParallelism() } = options;
  return threads > 1 ? threadExecutor({ tasks: taskModule, threads }) : thisThreadExecutor();
}

/** The executor that the common options ask for. Finished work is kept beside `--out` until the command succeeds. */
export async function openExecutor(command: string, context: Context): Promise<CommandExecutor> {
  const backend = await openBackend(command, context);
  const folder = `${resolve(context.options.out)}.resume`;
  const executor = resumable(backend, { folder, version: taskVersion, log: context.notify });
  return {
    executor,
    onProgress: backend.onProgress,
    async close(finished: boolean): Promise<void> {
      await executor.close();
      await backend.close();
      if (finished && !context.signal.aborted) executor.discard();
      else if (executor.kept > 0)
        context.notify(`Finished work is kept in ${folder}: the same command will go on from it.`);
    },
  };
}
