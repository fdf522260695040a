import { cancelRun } from "@certeq/pool/nats";
import { defineCommand } from "../cli/command.ts";
import { clusterOptions } from "../cluster.ts";
import { forCluster } from "../options/cluster.ts";

export default defineCommand({
  name: "cancel",
  summary: "end a run on a cluster",
  examples: ["certeq cancel 3f9c01a7be --nats-env client/cluster.env"],
  arguments: { "<run>": "the run's id, from certeq status" },
  ...forCluster,
  async run(context) {
    const [id] = context.args;
    const confirmed = await cancelRun(id, clusterOptions(context));
    const summary = confirmed
      ? [`Cancelled run ${id}. The same command would resume it.`]
      : [
          `Cleared run ${id} from the server, but its coordinator did not answer.`,
          "If that is only cut off, the run will come back with it: stop it on its own machine.",
        ];
    return { summary, json: { run: id, confirmed } };
  },
});
