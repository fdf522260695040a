import { readFileSync } from "node:fs";
import { InputError } from "@certeq/task";
import { type Authenticator, credsAuthenticator } from "@nats-io/transport-node";
import { toFailure } from "../failure.ts";
import type { ServerUrl } from "./address.ts";
import type { Credentials } from "./options.ts";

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

function authenticator(creds: string): Authenticator {
  const authenticate = credsAuthenticator(new TextEncoder().encode(creds));
  try {
    authenticate("");
    return authenticate;
  } catch (error) {
    throw new InputError(`The NATS credentials file must hold a user JWT and its seed: ${toFailure(error).message}.`);
  }
}

export interface Login {
  token?: string;
  user?: string;
  pass?: string;
  authenticators: Authenticator[];
  /** In PEM. */
  certificates: { ca?: string; cert?: string; key?: string };
}

/** A login inside a URL comes first. The client itself ignores it. */
export function readLogin(urls: readonly ServerUrl[], given: Credentials): Login {
  const url = urls.find(({ user }) => user);
  const { token, user, password }: Credentials = url ? (url.password ? url : { token: url.user }) : given;
  const creds = readSecret(given.credsFile, "credentials");
  const ca = readSecret(given.caFile, "certificate authority");
  const cert = readSecret(given.certFile, "client certificate");
  const key = readSecret(given.keyFile, "client key");
  if (!cert !== !key) throw new InputError("A NATS client certificate and its key must be given together.");
  if (password && !user) throw new InputError("A NATS password needs a user name.");
  const authenticators = creds === undefined ? [] : [authenticator(creds)];
  return { token, user, pass: password, authenticators, certificates: { ca, cert, key } };
}
