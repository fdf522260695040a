import type { Socket } from "node:net";
import { InputError } from "@certeq/task";
import { type JetStreamClient, type JetStreamManager, jetstream } from "@nats-io/jetstream";
import type { Msg, NatsConnection } from "@nats-io/transport-node";
import { dial, explain } from "./dial.ts";
import type { ClusterOptions } from "./options.ts";

export const BEATS_PER_DEADLINE = 5;

export interface Connection {
  nats: NatsConnection;
  streams: JetStreamClient;
  manager: JetStreamManager;
  /** The URL without its secrets. */
  address: string;
  /** Whether the server is one of several. */
  clustered: boolean;
  deadlineMs: number;
  beatMs: number;
  /** Resolves, with the reason, when the client has given up. */
  lost: Promise<Error>;
  /** False between losing the server and finding it again. */
  readonly online: boolean;
  listen(subject: string, handle: (message: Msg) => void): void;
  /** For heartbeats and notices, whose loss is harmless. */
  announce(subject: string, bytes: Uint8Array): void;
  close(): Promise<void>;
  log(message: string): void;
}

/**
 * Before it hangs up, the client waits to flush its socket, which across a partition takes until TCP gives up.
 * It has no public way to skip that. test/cluster/partition.mjs shows whether a new client still needs this.
 */
function dropSocket(nats: NatsConnection): void {
  (nats as { protocol?: { transport?: { socket?: Socket } } }).protocol?.transport?.socket?.destroy();
}

/** Fails at once if the server is out of reach. Once connected, it reconnects for as long as it takes. */
export async function openConnection(options: ClusterOptions): Promise<Connection> {
  const { deadlineSeconds = 10, log = () => {} } = options;
  const deadlineMs = Math.round(1000 * deadlineSeconds);
  const beatMs = deadlineMs / BEATS_PER_DEADLINE;
  const { nats, address } = await dial(options, {
    name: "certeq",
    timeout: deadlineMs,
    maxReconnectAttempts: -1,
    reconnectTimeWait: beatMs / 2,
    // A partition closes no socket: only unanswered pings show it.
    pingInterval: deadlineMs,
    noAsyncTraces: true,
  });
  if (!nats.info?.jetstream) {
    await nats.close();
    throw new InputError(
      `The NATS server at ${address} runs without JetStream. Add a jetstream block to its configuration.`,
    );
  }
  const clustered = Boolean(nats.info.cluster);
  let online = true;
  void (async () => {
    for await (const status of nats.status()) {
      if (status.type === "staleConnection") dropSocket(nats);
      if (status.type === "error") log(`The NATS server reports: ${status.error.message}`);
      if (status.type !== "disconnect" && status.type !== "reconnect") continue;
      if (online === (status.type === "reconnect")) continue;
      online = !online;
      const [server, awaited] = clustered ? [status.server, "it or another"] : [address, "it"];
      log(online ? `Connected to ${server} again.` : `Lost the NATS server at ${server}. Waiting for ${awaited}.`);
    }
  })();
  const streams = jetstream(nats, { timeout: deadlineMs });
  return {
    nats,
    streams,
    manager: await streams.jetstreamManager(false),
    address,
    clustered,
    deadlineMs,
    beatMs,
    log,
    lost: nats.closed().then((error) => explain(error, address)),
    get online(): boolean {
      return online && !nats.isClosed();
    },
    listen(subject, handle) {
      nats.subscribe(subject, { callback: (error, message) => void (error || handle(message)) });
    },
    announce(subject, bytes) {
      if (!nats.isClosed()) nats.publish(subject, bytes);
    },
    async close() {
      // Sends what is buffered, but does not wait long for a server that has gone.
      if (online && !nats.isClosed()) await within(beatMs, nats.flush()).catch(() => dropSocket(nats));
      await nats.close();
    },
  };
}

/** Rejects if the promise has not settled in time. */
export async function within<Value>(milliseconds: number, promise: Promise<Value>): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("the server did not answer in time")), milliseconds);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
