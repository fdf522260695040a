import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@certeq/task";
import { type Address, hostAndPort, isLoopback, parseUrl } from "./address.ts";

export interface InitSettings {
  /** HOST or HOST:PORT of each server, as other machines reach it. One server, or at least three. */
  hosts: readonly string[];
  /** Other names or addresses by which the servers are reached. */
  aliases?: readonly string[];
  /** Must be new or empty. */
  folder: string;
}

export interface ClusterFiles {
  url: string;
  /** For every coordinator and worker: a folder with cluster.env and ca.pem. */
  client: string;
  /** For each server: a folder in which to run `nats-server --config nats.conf`. */
  servers: { host: string; ports: number[]; folder: string }[];
}

/** Servers talk to each other this far above their clients' port: on 6222, as is usual, for 4222. */
const ROUTE_OFFSET = 2000;
const MOST_PORT = 65535 - ROUTE_OFFSET;
const HOST_NAME = /^[a-z\d_]([\w.-]{0,251}[a-z\d])?$/;

/** Only plain names and addresses pass, so they are safe to write into a configuration. */
function addressOf(text: string): Address {
  const url = parseUrl(text);
  const isHost = url && (isIP(url.host) ? !["0.0.0.0", "::"].includes(url.host) : HOST_NAME.test(url.host));
  if (isHost && !url.user && !url.password && url.port > 0 && url.port <= MOST_PORT) return url;
  throw new InputError(
    `${JSON.stringify(text)} is not a host. Give the name or address by which other machines reach the server, ` +
      `as lab.example.edu or 10.0.0.5:4222, with any port up to ${MOST_PORT}.`,
  );
}

const routeOf = ({ host, port }: Address): Address => ({ host, port: port + ROUTE_OFFSET });
const listenOn = ({ host, port }: Address): string => hostAndPort({ host: isLoopback(host) ? host : "0.0.0.0", port });

function serverConfiguration(at: number, servers: readonly Address[], token: string): string {
  const server = servers[at];
  const single = `# A NATS server for certeq. Keep this folder private, and start the server from within it:
#   nats-server --config nats.conf
listen: "${listenOn(server)}"

authorization {
  token: "${token}"
}

tls {
  cert_file: "server.pem"
  key_file: "server.key"
  timeout: 10
}

jetstream {
  # certeq keeps only the tasks in flight here, in memory.
  max_memory_store: 4GB
  store_dir: "."
}
`;
  if (servers.length === 1) return single;
  const routes = servers.filter((other) => other !== server).map((other) => `"nats://${hostAndPort(routeOf(other))}"`);
  return `${single}
server_name: "certeq-${at + 1}"
client_advertise: "${hostAndPort(server)}"

cluster {
  name: "certeq"
  listen: "${listenOn(routeOf(server))}"
  advertise: "${hostAndPort(routeOf(server))}"
  routes: [${routes.join(", ")}]
  # Only a holder of server.key can join.
  tls {
    cert_file: "server.pem"
    key_file: "server.key"
    ca_file: "ca.pem"
    timeout: 10
  }
}
`;
}

/** The folder appears whole or not at all, and only its owner can enter it. */
function writeFolder(folder: string, files: Readonly<Record<string, string>>): void {
  const existing = statSync(folder, { throwIfNoEntry: false });
  if (existing && !(existing.isDirectory() && readdirSync(folder).length === 0)) {
    throw new InputError(
      `${folder} already exists. New credentials would lock out every machine that has the old ones, ` +
        "so delete it yourself or choose another folder.",
    );
  }
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}.`);
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(draft, name)), { recursive: true, mode: 0o700 });
      // Certificates are no secret, and a container's own user must be able to read them.
      writeFileSync(join(draft, name), text, { mode: name.endsWith(".pem") ? 0o644 : 0o600 });
    }
    if (existing) rmdirSync(folder);
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Writes what a private, encrypted cluster needs: a token, certificates, and settings for servers and clients. */
export async function initCluster({ hosts, aliases = [], folder }: InitSettings): Promise<ClusterFiles> {
  const servers = hosts.map(addressOf);
  if (servers.length === 0 || servers.length === 2) {
    throw new InputError("Name one server, or at least three. More than half must be running, so two gain nothing.");
  }
  if (new Set(servers.map(hostAndPort)).size < servers.length) throw new InputError("A server is named twice.");
  const names = new Set([...servers, ...aliases.map(addressOf)].map(({ host }) => host));
  // Loaded only here, as it is large and changes the global `Reflect`.
  const { issueCertificates } = await import("./certificates.ts");
  const { authority, server, serverKey } = await issueCertificates([...names]);
  const token = `t${randomBytes(32).toString("hex")}`;
  const url = servers.map((own) => `tls://${hostAndPort(own)}`).join(",");
  const serverFolder = (at: number): string => (servers.length === 1 ? "server" : `server-${at + 1}`);

  const files: Record<string, string> = {
    ".gitignore": "*\n",
    "client/cluster.env": `NATS_URL=${url}\nNATS_TOKEN=${token}\nNATS_CA=ca.pem\n`,
    "client/ca.pem": authority,
  };
  for (const at of servers.keys()) {
    files[`${serverFolder(at)}/nats.conf`] = serverConfiguration(at, servers, token);
    files[`${serverFolder(at)}/server.pem`] = server;
    files[`${serverFolder(at)}/server.key`] = serverKey;
    if (servers.length > 1) files[`${serverFolder(at)}/ca.pem`] = authority;
  }
  writeFolder(resolve(folder), files);
  return {
    url,
    client: join(folder, "client"),
    servers: servers.map((own, at) => ({
      host: own.host,
      ports: servers.length === 1 ? [own.port] : [own.port, routeOf(own).port],
      folder: join(folder, serverFolder(at)),
    })),
  };
}
