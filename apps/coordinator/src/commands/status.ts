import { type ClusterStatus, clusterStatus } from "@certeq/pool/nats";
import { countOf, formatPercent } from "@certeq/report/format";
import { versionHere } from "@certeq/worker";
import { defineCommand } from "../cli/command.ts";
import { duration, textTable } from "../cli/text.ts";
import { clusterOptions } from "../cluster.ts";
import { forCluster } from "../options/cluster.ts";

function workerLines({ workers }: ClusterStatus): string[] {
  if (workers.length === 0) return ['No workers. Start one with "certeq worker".'];
  const total = workers.reduce((sum, { threads }) => sum + threads, 0);
  const rows = workers.map((w) => [w.id, w.host, w.state, w.threads, w.busy, w.finished, w.version]);
  const others = workers.filter(({ version }) => version !== versionHere).length;
  return [
    `${countOf(workers.length, "worker")} with ${countOf(total, "thread")}:`,
    ...textTable(["worker", "host", "state", "threads", "busy", "tasks done", "version"], rows),
    ...(others > 0 ? [`${others} of them will refuse runs of this version, ${versionHere}.`] : []),
  ];
}

function runLines({ runs, silentRuns }: ClusterStatus): string[] {
  const rows = runs.map(({ id, label, host, seconds, finished, unfinished, progress }) => {
    const stage = progress ? `${formatPercent(progress.done / Math.max(1, progress.total))} ${progress.stage}` : "";
    return [id, label, host, duration(seconds), finished, unfinished, stage];
  });
  const header = ["run", "command", "host", "running", "tasks done", "in flight", "progress"];
  return [
    ...(runs.length > 0 ? [`${countOf(runs.length, "run")}:`, ...textTable(header, rows)] : []),
    ...silentRuns.map((id) => `Run ${id} does not answer: its coordinator is busy, cut off or dead.`),
    ...(runs.length + silentRuns.length === 0 ? ["No runs."] : []),
  ];
}

export default defineCommand({
  name: "status",
  summary: "show a cluster's workers and runs",
  examples: ["certeq status --nats-env client/cluster.env"],
  ...forCluster,
  async run(context) {
    const status = await clusterStatus(clusterOptions(context));
    return { summary: [...workerLines(status), "", ...runLines(status)], json: status };
  },
});
