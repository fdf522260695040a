import { countOf } from "@certeq/report/format";
import { serve } from "@certeq/worker/serve";
import * as z from "zod";
import { defineCommand } from "../cli/command.ts";
import { clusterOptions } from "../cluster.ts";
import { forCluster } from "../options/cluster.ts";

export default defineCommand<{ idleExit?: number }>({
  name: "worker",
  summary: "run other commands' tasks from a NATS server, until stopped",
  examples: ["certeq worker --nats-env client/cluster.env", "certeq worker --nats tls://lab:4222 --threads 8"],
  ...forCluster,
  options: {
    ...forCluster.options,
    idleExit: { value: "seconds", help: "leave after this long without a task", schema: z.number().positive() },
  },
  ignores: ["out", "force", "seed"],
  async run(context) {
    const { signal, options } = context;
    const finished = await serve({
      ...clusterOptions(context),
      threads: options.threads,
      idleSeconds: options.idleExit,
      signal,
    });
    return { summary: [`Stopped after ${countOf(finished, "task")}.`], json: { finished } };
  },
});
