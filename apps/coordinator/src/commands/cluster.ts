import { join } from "node:path";
import { initCluster } from "@certeq/pool/nats";
import { InputError } from "@certeq/task";
import * as z from "zod";
import { defineCommand } from "../cli/command.ts";

export default defineCommand<{ aliases?: string[] }>({
  name: "cluster",
  summary: "with init: write the settings, token and certificates of a new cluster",
  examples: ["certeq cluster init lab.example.edu", "certeq cluster init lab1 lab2 lab3 --out three-servers"],
  arguments: {
    "<action>": "init",
    "<hosts...>": "HOST or HOST:PORT of the server, as other machines reach it; or of three or more servers",
  },
  options: {
    aliases: { value: "names", help: "other names or addresses of the servers", schema: z.array(z.string()) },
  },
  ignores: ["force", "seed", "threads", "nats"],
  async run({ args: [action, ...hosts], options: { out, aliases } }) {
    if (action !== "init") throw new InputError('The only action is init, as in "certeq cluster init HOST".');
    const files = await initCluster({ hosts, aliases, folder: out });
    return {
      summary: [
        `Wrote the settings of a new cluster to ${out}. They hold its secrets, so copy them only by a private route.`,
        "",
        ...files.servers.map(
          ({ host, ports, folder }) =>
            `On ${host}, open port ${ports.join(" and port ")}, and in ${folder} run: nats-server --config nats.conf`,
        ),
        `Then copy ${files.client} to every machine, and start a worker on each.`,
        "Any command that is given the same option runs on those workers.",
      ],
      json: { out, ...files },
      next: { name: "worker", settings: { natsEnv: join(files.client, "cluster.env") } },
    };
  },
});
