import type { Command, CommonOptions } from "../cli/command.ts";

/** Whether a command that computes is to do so on a cluster. The environment alone never sends data away. */
export const usesCluster = ({ nats, natsEnv }: CommonOptions): boolean => (nats ?? natsEnv) !== undefined;

/** What the commands that only talk to a cluster share. */
export const forCluster = {
  note: `Credentials come from the environment, or from the file of --nats-env: NATS_TOKEN; NATS_USER and
NATS_PASSWORD; NATS_CREDS (a credentials file); and for TLS, NATS_CA, NATS_CERT and NATS_KEY.`,
  options: { nats: { value: "url", help: "the NATS server (default: NATS_URL)" } },
  ignores: ["out", "force", "seed", "threads"],
} satisfies Partial<Command>;
