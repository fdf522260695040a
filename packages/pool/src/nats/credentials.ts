import { readFileSync } from "node:fs";
import { isIP } from "node:net";
import { InputError } from "@certeq/task";
import { credsAuthenticator, type NodeConnectionOptions } from "@nats-io/transport-node";
import { toFailure } from "../failure.ts";

export interface Credentials {
  token?: string;
  user?: string;
  password?: string;
  /** Path of a NATS credentials file, which holds a user's JWT and seed. */
  credsFile?: string;
  /** Paths of PEM files. Any of them makes TLS compulsory, as a tls:// URL does. */
  caFile?: string;
  certFile?: string;
  keyFile?: string;
}

function readSecret(path: string | undefined, what: string): string | undefined {
  try {
    return path ? readFileSync(path, "utf8") : undefined;
  } catch (error) {
    // The path is left out: it is easy to paste the secret itself in its place.
    throw new InputError(
      `Cannot read the NATS ${what} file (${(error as NodeJS.ErrnoException).code}). Check its path.`,
    );
  }
}

/** Never repeats the text, which may hold a password. */
function parseUrl(text: string): { url: URL; login: Credentials } {
  try {
    const url = new URL(text.includes("://") ? text : `nats://${text}`);
    const hostAlone = url.hostname && ["", "/"].includes(url.pathname + url.search + url.hash);
    if (["nats:", "tls:"].includes(url.protocol) && hostAlone) {
      const [user, password] = [url.username, url.password].map(decodeURIComponent);
      return { url, login: password ? { user, password } : user ? { token: user } : {} };
    }
  } catch {
    // Refused below.
  }
  throw new InputError("The NATS URL must look like nats://HOST:4222, or tls://HOST:4222 for an encrypted connection.");
}

function authenticator(creds: string): NodeConnectionOptions["authenticator"] {
  const authenticate = credsAuthenticator(new TextEncoder().encode(creds));
  try {
    authenticate("");
    return authenticate;
  } catch (error) {
    throw new InputError(`The NATS credentials file must hold a user JWT and its seed: ${toFailure(error).message}.`);
  }
}

/** The client's options, and an address that is safe to print. The client itself ignores a URL's scheme and login. */
export function loginOptions(text: string, given: Credentials): { address: string; login: NodeConnectionOptions } {
  const { url, login } = parseUrl(text);
  const { token, user, password } = url.username ? login : given;
  const creds = readSecret(given.credsFile, "credentials");
  const ca = readSecret(given.caFile, "certificate authority");
  const cert = readSecret(given.certFile, "client certificate");
  const key = readSecret(given.keyFile, "client key");
  if (!cert !== !key) throw new InputError("A NATS client certificate and its key must be given together.");
  if (password && !user) throw new InputError("A NATS password needs a user name.");
  // Without `host`, Node checks the certificate of a server reached by IP address against "localhost".
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const tls = { ca, cert, key, ...(isIP(host) ? { host } : {}) };
  const servers = `${url.hostname}:${url.port || 4222}`;
  return {
    address: `${url.protocol}//${servers}`,
    login: {
      servers,
      token,
      user,
      pass: password,
      authenticator: creds === undefined ? undefined : authenticator(creds),
      tls: url.protocol === "tls:" || ca || cert ? tls : undefined,
    },
  };
}
