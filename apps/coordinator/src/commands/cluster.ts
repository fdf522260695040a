import type { Command } from "commander";
import type { Declaration } from "../cli/command.ts";
import { positiveNumber } from "../cli/parsers.ts";

const CREDENTIALS = `
Credentials come from the environment, or from the file of --nats-env: NATS_TOKEN; NATS_USER and
NATS_PASSWORD; NATS_CREDS (a credentials file); and for TLS, NATS_CA, NATS_CERT and NATS_KEY.`;

function withServer(command: Command): Command {
  return command.option("--nats <url>", "the NATS server (default: NATS_URL)").addHelpText("after", CREDENTIALS);
}

export const worker: Declaration = {
  name: "worker",
  summary: "run other commands' tasks from a NATS server, until stopped",
  examples: ["certeq worker --nats nats://lab-server:4222 --threads 8", "certeq worker --nats-env cluster.env"],
  declare: (command) =>
    withServer(command).option("--idle-exit <seconds>", "leave after this long without a task", positiveNumber),
  ignores: ["out", "force", "seed"],
  load: () => import("../actions/worker.ts"),
};

export const status: Declaration = {
  name: "status",
  summary: "show a cluster's workers and runs",
  examples: ["certeq status --nats nats://lab-server:4222"],
  declare: withServer,
  ignores: ["out", "force", "seed", "threads"],
  load: () => import("../actions/status.ts"),
};

export const cancel: Declaration = {
  name: "cancel",
  summary: "end a run on a cluster",
  examples: ["certeq cancel 3f9c01a7be --nats nats://lab-server:4222"],
  declare: (command) => withServer(command).argument("<run>", "the run's id, from certeq status"),
  ignores: ["out", "force", "seed", "threads"],
  load: () => import("../actions/cancel.ts"),
};
