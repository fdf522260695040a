import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { parseEnv } from "node:util";
import { type ClusterOptions, clusterStatus, type NatsExecutor, natsExecutor } from "@certeq/pool/nats";
import { InputError, parseInput } from "@certeq/task/internal";
import { taskVersion } from "@certeq/worker";
import * as z from "zod";
import type { Context } from "./cli/command.ts";

type Variables = Record<string, string | undefined>;

const PATHS = ["NATS_CREDS", "NATS_CA", "NATS_CERT", "NATS_KEY"];
const deadline = z.coerce.number().min(1).max(3600).optional();

/** Paths in the file are relative to the file. */
function readVariables(file: string): Variables {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new InputError(`Cannot read the file given to --nats-env (${(error as NodeJS.ErrnoException).code}).`);
  }
  const variables = parseEnv(text) as Variables;
  if (!Object.keys(variables).some((name) => name.startsWith("NATS_"))) {
    throw new InputError(`${file} sets no NATS_ variable. It needs lines such as NATS_TOKEN=... or NATS_CREDS=PATH.`);
  }
  for (const name of PATHS) variables[name] &&= resolve(dirname(file), variables[name]);
  return variables;
}

/** Where the cluster is and how to log in, from the options and from `--nats-env` or else the environment. */
export function clusterOptions({ options, notify }: Context): ClusterOptions {
  const variables = options.natsEnv === undefined ? process.env : readVariables(options.natsEnv);
  const get = (name: string): string | undefined => variables[name] || undefined;
  const url = options.nats ?? get("NATS_URL");
  if (url === undefined) throw new InputError("Name the server with --nats nats://HOST:4222, or set NATS_URL.");
  return {
    url,
    credentials: {
      token: get("NATS_TOKEN"),
      user: get("NATS_USER"),
      password: get("NATS_PASSWORD"),
      credsFile: get("NATS_CREDS"),
      caFile: get("NATS_CA"),
      certFile: get("NATS_CERT"),
      keyFile: get("NATS_KEY"),
    },
    deadlineSeconds: parseInput(deadline, get("CERTEQ_DEADLINE") ?? process.env.CERTEQ_DEADLINE, "CERTEQ_DEADLINE"),
    log: notify,
  };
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
  const serving = workers.filter(({ version, state }) => version === taskVersion && state === "serving");
  return serving.reduce((total, { threads }) => total + threads, 0);
}
