// Where long calls run. The NATS client is loaded only when it is asked for.
import { type OpenExecutor, threadExecutor } from "@certeq/pool";
import type {
  ClusterFiles,
  ClusterOptions,
  ClusterStatus,
  InitSettings,
  NatsExecutor,
  NatsOptions,
  WorkerOptions,
} from "@certeq/pool/nats";
import { taskModule, taskVersion } from "@certeq/worker";

/** An executor on threads, by default one for each core. Close it when the work is done. */
export function openThreads({ threads }: { readonly threads?: number } = {}): OpenExecutor {
  return threadExecutor({ tasks: taskModule, threads });
}

/** Writes the configuration, token and certificates of a new cluster. */
export async function initCluster(settings: InitSettings): Promise<ClusterFiles> {
  return (await import("@certeq/pool/nats")).initCluster(settings);
}

/** The server and the login that a file such as cluster.env names, or else the environment. */
export async function clusterSettings(file?: string): Promise<ClusterOptions> {
  return (await import("@certeq/pool/nats")).clusterSettings(file);
}

/** An executor on the workers of a NATS server. Close it when the work is done. */
export async function openCluster(settings: Omit<NatsOptions, "version">): Promise<NatsExecutor> {
  return (await import("@certeq/pool/nats")).natsExecutor({ ...settings, version: taskVersion });
}

/** Runs others' tasks until the signal aborts, and resolves to the number finished. */
export async function serveCluster(settings: Omit<WorkerOptions, "tasks" | "version">): Promise<number> {
  return (await import("@certeq/worker/serve")).serve(settings);
}

export async function clusterStatus(settings: ClusterOptions): Promise<ClusterStatus> {
  return (await import("@certeq/pool/nats")).clusterStatus(settings);
}

/** Resolves to whether the run's coordinator confirmed it. */
export async function cancelRun(run: string, settings: ClusterOptions): Promise<boolean> {
  return (await import("@certeq/pool/nats")).cancelRun(run, settings);
}
