import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import type { ClusterOptions } from "./options.ts";

type Variables = Record<string, string | undefined>;

const PATHS = ["NATS_CREDS", "NATS_CA", "NATS_CERT", "NATS_KEY"];
const deadline = z.coerce.number().min(1).max(3600).optional();

/** As in a shell, a # starts a comment only after a space. Node's `parseEnv` would cut a password at any #. */
const ASSIGNMENT = /^[ \t]*(?:export +)?(\w+)[ \t]*=(?:[ \t]*"(.*?)"|[ \t]*'(.*?)'|(.*?))(?:[ \t]+#.*|[ \t]*)$/gm;

function readVariables(file: string): Variables {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    // The path is left out: it is easy to paste the secret itself in its place.
    throw new InputError(`Cannot read the file of NATS settings (${(error as NodeJS.ErrnoException).code}).`);
  }
  const variables: Variables = {};
  for (const [, name, double, single, bare] of text.matchAll(ASSIGNMENT)) {
    variables[name] = double ?? single ?? bare.trim();
  }
  if (!Object.keys(variables).some((name) => name.startsWith("NATS_"))) {
    throw new InputError(`${file} sets no NATS_ variable. It needs lines such as NATS_TOKEN=... or NATS_CREDS=PATH.`);
  }
  for (const name of PATHS) variables[name] &&= resolve(dirname(file), variables[name]);
  return variables;
}

/**
 * Where a cluster is and how to log in, from a file of NAME=value lines or else from the environment.
 * Paths in the file are relative to the file. A `url` takes the place of NATS_URL.
 */
export function clusterSettings(file?: string, url?: string): ClusterOptions {
  const variables = file === undefined ? process.env : readVariables(file);
  const get = (name: string): string | undefined => variables[name] || undefined;
  const server = url ?? get("NATS_URL");
  if (server === undefined) throw new InputError("No NATS server is named. Set NATS_URL, or give `nats` or `natsEnv`.");
  return {
    url: server,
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
  };
}
