import { DEFAULT_SEED } from "@certeq/model/internal";
import * as z from "zod";
import { type CommonOptions, inGroup } from "../cli/command.ts";

export const commonOptions = inGroup<CommonOptions>("Common options:", {
  out: { value: "dir", help: "folder for the results" },
  force: { help: "replace earlier results in that folder" },
  seed: {
    value: "n",
    help: "seed of all random numbers",
    schema: z
      .int()
      .min(0)
      .max(2 ** 32 - 1)
      .default(DEFAULT_SEED),
  },
  threads: { value: "n", help: "threads to use (default: one for each core)", schema: z.int().min(1).max(1024) },
  nats: { value: "url", help: "run the tasks on the workers of this NATS server" },
  natsEnv: { value: "file", help: "run on the cluster of this file of NATS_URL, NATS_TOKEN and the like" },
  natsInsecure: { help: "accept a NATS server that does not encrypt, or asks for no login" },
  json: { help: "print the result as JSON" },
});
