import { countOf } from "@certeq/report/format";
import { serve } from "@certeq/worker/serve";
import type { Context, Result } from "../cli/command.ts";
import { clusterOptions } from "../cluster.ts";

export async function run(context: Context<{ idleExit?: number }>): Promise<Result> {
  const { signal, options } = context;
  const finished = await serve({
    ...clusterOptions(context),
    threads: options.threads,
    idleSeconds: options.idleExit,
    signal,
  });
  return { summary: [`Stopped after ${countOf(finished, "task")}.`], json: { finished } };
}
