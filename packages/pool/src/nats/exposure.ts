// Which servers may be given credentials and subjects' data.
import { InputError } from "@certeq/task";
import type { ServerInfo } from "@nats-io/transport-node";
import { isLoopback } from "./address.ts";

const REMEDY =
  'You can set up a safe server with "certeq cluster init HOST". On a network where you trust everyone, give `natsInsecure`.';

export function unencrypted(server: string): InputError {
  return new InputError(
    `The NATS server at ${server} does not encrypt, so others on the network could read the credentials and the data. ` +
      `Nothing was sent to it. ${REMEDY}`,
  );
}

/** The fault of a server that was reached at `host` and describes itself by `info`, if it has one. */
export function exposure(server: string, host: string, info: Partial<ServerInfo>): InputError | undefined {
  const isLocal = isLoopback(host);
  if (!isLocal && !info.tls_required && !info.tls_available) return unencrypted(server);
  const wantsLogin = info.auth_required || (info.tls_verify && info.tls_required);
  // A server that listens on every address is as open to others when this client comes by loopback.
  if (wantsLogin || (isLocal && isLoopback(info.host ?? ""))) return undefined;
  return new InputError(
    `The NATS server at ${server} asks for no login and is not confined to loopback, so anyone who can reach it could ` +
      `read the data and send false results. ${isLocal ? "For this machine alone, have it listen on 127.0.0.1. " : ""}${REMEDY}`,
  );
}
