// A separate entry, so that runs without a cluster never load the NATS client.
export { type ClusterStatus, cancelRun, clusterStatus } from "./admin.ts";
export { type NatsExecutor, type NatsOptions, natsExecutor } from "./executor.ts";
export { type ClusterFiles, type InitSettings, initCluster } from "./init.ts";
export type { ClusterOptions, Credentials } from "./options.ts";
export { clusterSettings } from "./settings.ts";
export { runWorker, type WorkerOptions } from "./worker.ts";
