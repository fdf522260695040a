import type { Socket } from "node:net";
import { InputError } from "@certeq/task";
import { type JetStreamClient, type JetStreamManager, jetstream } from "@nats-io/jetstream";
import { AuthorizationError, connect, type Msg, type NatsConnection, TimeoutError } from "@nats-io/transport-node";
import { toFailure } from "../failure.ts";
import { type Credentials, loginOptions } from "./credentials.ts";

export interface ClusterOptions {
  /** nats://HOST:PORT, or tls://HOST:PORT to insist on encryption. */
  url: string;
  credentials?: Credentials;
  /** A worker that is silent this long loses its tasks to others. A task itself may take any time. Default: 10. */
  deadlineSeconds?: number;
  log?: (message: string) => void;
}

export const BEATS_PER_DEADLINE = 5;

export interface Connection {
  nats: NatsConnection;
  streams: JetStreamClient;
  manager: JetStreamManager;
  /** The URL without its secrets. */
  address: string;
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

function explain(error: unknown, address: string): Error {
  if (error instanceof AuthorizationError) {
    return new InputError(
      `The NATS server at ${address} refused the credentials (authorization violation). ` +
        "Check the token (NATS_TOKEN), the user and password (NATS_USER, NATS_PASSWORD) or the credentials file (NATS_CREDS).",
    );
  }
  const reason = error ? toFailure(error).message.trim() : "the connection was closed";
  const remedy = /certificate|tls|ssl/i.test(reason)
    ? "Check that the server uses TLS, its authority (NATS_CA), and any client certificate (NATS_CERT, NATS_KEY)."
    : "Check that it is running, and the host, port and firewall.";
  // The client does not notice when a server hangs up on it for want of a certificate.
  const silence = error instanceof TimeoutError ? " A server that wants NATS_CERT and NATS_KEY is silent too." : "";
  return new Error(`Cannot connect to the NATS server at ${address}: ${reason}. ${remedy}${silence}`);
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
  const { url, credentials = {}, deadlineSeconds = 10, log = () => {} } = options;
  const { address, login } = loginOptions(url, credentials);
  const deadlineMs = Math.round(1000 * deadlineSeconds);
  const beatMs = deadlineMs / BEATS_PER_DEADLINE;
  const nats = await connect({
    ...login,
    name: "certeq",
    timeout: deadlineMs,
    maxReconnectAttempts: -1,
    reconnectTimeWait: beatMs / 2,
    // A partition closes no socket: only unanswered pings show it.
    pingInterval: deadlineMs,
    noAsyncTraces: true,
  }).catch((error: unknown) => {
    throw explain(error, address);
  });
  if (!nats.info?.jetstream) {
    await nats.close();
    throw new InputError(`The NATS server at ${address} runs without JetStream. Start it with --jetstream.`);
  }
  let online = true;
  void (async () => {
    for await (const status of nats.status()) {
      if (status.type === "staleConnection") dropSocket(nats);
      if (status.type === "error") log(`The NATS server reports: ${status.error.message}`);
      if (status.type !== "disconnect" && status.type !== "reconnect") continue;
      if (online === (status.type === "reconnect")) continue;
      online = !online;
      log(online ? `Connected to ${address} again.` : `Lost the NATS server at ${address}. Waiting for it.`);
    }
  })();
  const streams = jetstream(nats, { timeout: deadlineMs });
  return {
    nats,
    streams,
    manager: await streams.jetstreamManager(false),
    address,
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
