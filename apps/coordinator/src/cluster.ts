import { basename, resolve } from "node:path";
import {
  type ClusterOptions,
  clusterSettings,
  clusterStatus,
  type NatsExecutor,
  natsExecutor,
} from "@certeq/pool/nats";
import { taskVersion, versionHere } from "@certeq/worker";
import type { Context } from "./cli/command.ts";

/** Where the cluster is and how to log in. */
export function clusterOptions({ options: { nats, natsEnv, natsInsecure }, notify }: Context): ClusterOptions {
  return { ...clusterSettings(natsEnv, nats), natsInsecure, log: notify };
}

/** Starts the command's run on the cluster. */
export async function joinCluster(command: string, context: Context): Promise<NatsExecutor> {
  const label = `${command} ${basename(resolve(context.options.out))}`;
  const executor = await natsExecutor({ ...clusterOptions(context), version: taskVersion, label });
  context.notify(`Run ${executor.id} is on the cluster.`);
  return executor;
}

/** The threads that would serve a run started now. */
export async function clusterThreads(context: Context): Promise<number> {
  const { workers } = await clusterStatus(clusterOptions(context));
  const serving = workers.filter(({ version, state }) => version === versionHere && state === "serving");
  return serving.reduce((total, { threads }) => total + threads, 0);
}
