import { BlockList, isIP } from "node:net";
import { InputError } from "@certeq/task";

const DEFAULT_PORT = 4222;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export interface Address {
  /** A name, or an IP address without brackets. */
  host: string;
  port: number;
}

export interface ServerUrl extends Address {
  encrypted: boolean;
  /** A token, if there is no password. */
  user: string;
  password: string;
}

export const hostAndPort = ({ host, port }: Address): string => `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

/** By the text alone: any other name may come to lead elsewhere. */
export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0 ? host === "localhost" : LOOPBACK.check(host, family === 6 ? "ipv6" : "ipv4");
}

/** Undefined unless the text is a URL of a host alone. Its scheme may be left out. */
export function parseUrl(text: string): ServerUrl | undefined {
  try {
    const url = new URL(text.includes("://") ? text : `nats://${isIP(text) === 6 ? `[${text}]` : text}`);
    const hostAlone = url.hostname && ["", "/"].includes(url.pathname + url.search + url.hash);
    if (!hostAlone || !["nats:", "tls:"].includes(url.protocol)) return undefined;
    const [user, password] = [url.username, url.password].map(decodeURIComponent);
    const host = url.hostname.replace(/^\[|\]$/g, "").toLowerCase();
    return { host, port: Number(url.port || DEFAULT_PORT), encrypted: url.protocol === "tls:", user, password };
  } catch {
    return undefined;
  }
}

/** One URL, or several with commas between. A refusal never repeats the text, which may hold a password. */
export function parseUrls(text: string): ServerUrl[] {
  // A comma before the @ belongs to a password.
  return text.split(/,(?=\s*\w+:\/\/|[^@]*$)/).map((part) => {
    const url = parseUrl(part.trim());
    if (url) return url;
    const remedy = text.includes("@")
      ? "In a URL's password, write # as %23, / as %2F, ? as %3F and % as %25, or else set NATS_USER and NATS_PASSWORD."
      : "Put commas between several.";
    throw new InputError(`The NATS URL must look like tls://HOST:4222, or nats://localhost:4222. ${remedy}`);
  });
}
