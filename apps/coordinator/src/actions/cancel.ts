import { cancelRun } from "@certeq/pool/nats";
import type { Context, Result } from "../cli/command.ts";
import { clusterOptions } from "../cluster.ts";

export async function run(context: Context): Promise<Result> {
  const [id] = context.args;
  const confirmed = await cancelRun(id, clusterOptions(context));
  const summary = confirmed
    ? [`Cancelled run ${id}. The same command would resume it.`]
    : [
        `Cleared run ${id} from the server, but its coordinator did not answer.`,
        "If that is only cut off, the run will come back with it: stop it on its own machine.",
      ];
  return { summary, json: { run: id, confirmed } };
}
