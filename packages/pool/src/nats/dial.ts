import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { InputError } from "@certeq/task";
import {
  AuthorizationError,
  connect,
  type NatsConnection,
  type NodeConnectionOptions,
  TimeoutError,
} from "@nats-io/transport-node";
import { toFailure } from "../failure.ts";
import { hostAndPort, isLoopback, parseUrl, parseUrls } from "./address.ts";
import { readLogin } from "./credentials.ts";
import { exposure, unencrypted } from "./exposure.ts";
import type { ServerOptions } from "./options.ts";

const reasonOf = (error: unknown): string => (error ? toFailure(error).message.trim() : "the connection was closed");
const lacksTls = (error: unknown): boolean => reasonOf(error).includes("does not support 'tls'");
const isAboutCertificates = (error: unknown): boolean => /certificate|altnames/i.test(reasonOf(error));

/** Why a connection could not be made or kept, with the remedy. */
export function explain(error: unknown, address: string): Error {
  if (error instanceof InputError) return error;
  if (error instanceof AuthorizationError) {
    return new InputError(
      `The NATS server at ${address} refused the credentials (authorization violation). ` +
        "Check the token (NATS_TOKEN), the user and password (NATS_USER, NATS_PASSWORD) or the credentials file (NATS_CREDS).",
    );
  }
  const reason = reasonOf(error);
  const remedy = /certificate|tls|ssl/i.test(reason)
    ? "Check that the server uses TLS, its authority (NATS_CA), and any client certificate (NATS_CERT, NATS_KEY)."
    : "Check that it is running, and the host, port and firewall.";
  // The client does not notice when a server hangs up on it for want of a certificate.
  const silence = error instanceof TimeoutError ? " A server that wants NATS_CERT and NATS_KEY is silent too." : "";
  return new Error(`Cannot connect to the NATS server at ${address}: ${reason}. ${remedy}${silence}`);
}

/**
 * A certificate must name the host that was dialled, or one of the user's. Servers learnt from the cluster come as IP
 * addresses, and for any IP address Node itself would look for the name "localhost".
 */
function identityCheck(hosts: readonly string[]): typeof checkServerIdentity {
  return (dialled: string, certificate: PeerCertificate) => {
    const names = dialled === "localhost" ? hosts : [dialled, ...hosts];
    const faults = names.map((name) => checkServerIdentity(name, certificate));
    return faults.includes(undefined) ? undefined : faults[0];
  };
}

/** A server with `handshake_first` says nothing until the client has begun TLS, and nothing announces that. */
async function connectEitherWay(options: NodeConnectionOptions, tls: object): Promise<NatsConnection> {
  try {
    return await connect(options);
  } catch (error) {
    if (error instanceof AuthorizationError || lacksTls(error) || isAboutCertificates(error)) throw error;
    return connect({ ...options, tls: { ...tls, handshakeFirst: true } }).catch((second: unknown) => {
      throw second instanceof AuthorizationError || isAboutCertificates(second) ? second : error;
    });
  }
}

/** Hangs up and connects again at once. Rejects, with the reason, if that does not succeed. */
async function connectAgain(nats: NatsConnection, timeout: number): Promise<void> {
  const timer = setTimeout(() => void nats.close(), timeout);
  try {
    const statuses = nats.status();
    await nats.reconnect();
    for await (const { type } of statuses) if (type === "reconnect") return;
    throw await nats.closed();
  } finally {
    clearTimeout(timer);
  }
}

/** Connects to a server that is safe to use. Every later server, the same or one of its cluster, must be safe too. */
export async function dial(
  { url, credentials = {}, natsInsecure = false }: ServerOptions,
  { timeout = 20_000, reconnectTimeWait = 2000, ...settings }: NodeConnectionOptions,
): Promise<{ nats: NatsConnection; address: string }> {
  const urls = parseUrls(url);
  const { authenticators, certificates, ...login } = readLogin(urls, credentials);
  const address = urls.map((own) => `${own.encrypted ? "tls" : "nats"}://${hostAndPort(own)}`).join(",");
  const hosts = urls.map(({ host }) => host);
  const isLocal = hosts.every(isLoopback);
  const asksForTls = urls.some(({ encrypted }) => encrypted) || Boolean(certificates.ca ?? certificates.cert);
  const tls = { ...certificates, checkServerIdentity: identityCheck(hosts) };
  let nats: NatsConnection | undefined;
  let isChecked = false;

  /** The client calls this when a server has described itself, and before it sends that server anything. */
  function refuseIfExposed(): undefined {
    if (natsInsecure || !nats?.info) return undefined;
    const server = nats.getServer();
    const fault = exposure(server, parseUrl(server)?.host ?? "", nats.info);
    if (fault) throw fault;
    return undefined;
  }

  const options: NodeConnectionOptions = {
    ...settings,
    ...login,
    timeout,
    // At random, so that workers do not all return to a server at once.
    reconnectDelayHandler: () => (isChecked ? reconnectTimeWait * (1 + Math.random()) : 20),
    servers: urls.map(hostAndPort),
    authenticator: [refuseIfExposed, ...authenticators],
    // With this, the client hangs up on a server without TLS before it has sent a byte.
    tls: asksForTls || !(isLocal || natsInsecure) ? tls : undefined,
    // The client's own look-up would ask the network what "localhost" is.
    resolve: !isLocal,
  };
  try {
    nats = await connectEitherWay(options, tls);
    // Until now there was no client to ask. The first server was on loopback or encrypted, so the login was safe.
    refuseIfExposed();
    // A recent server follows the login with a second description, which hides that it also admits guests.
    if (!natsInsecure && nats.info && "connect_info" in nats.info) await connectAgain(nats, timeout);
    isChecked = true;
    return { nats, address };
  } catch (error) {
    await nats?.close();
    throw lacksTls(error) && !asksForTls ? unencrypted(address) : explain(error, address);
  }
}
