import { X509Certificate } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@certeq/task";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../test/support/cli.ts";
import { freePorts, startServerIn } from "../../../test/support/processes.mjs";
import { clusterSettings, clusterStatus, initCluster } from "../src/nats/index.ts";

const scratch = scratchFolder();

it("writes a server that admits its own clients alone, whom no other server can fool", async () => {
  const hosts = [`localhost:${await freePorts(1)}`];
  const [ours, theirs] = await Promise.all(
    ["a", "b"].map((name) => initCluster({ hosts, folder: join(scratch, name) })),
  );
  const server = await startServerIn(ours.servers[0].folder);
  onTestFinished(() => server.stop("SIGKILL"));
  const [own, other] = [ours, theirs].map(({ client }) => clusterSettings(join(client, "cluster.env")));
  const withCredentials = (changes) => clusterStatus({ ...own, credentials: { ...own.credentials, ...changes } });
  expect((await clusterStatus(own)).workers).toEqual([]);
  await expect(withCredentials({ token: other.credentials.token })).rejects.toThrow(/refused the credentials/);
  await expect(withCredentials({ token: undefined })).rejects.toThrow(/refused the credentials/);
  await expect(withCredentials({ caFile: other.credentials.caFile })).rejects.toThrow(/certificate/);
  const byAddress = { ...own, url: own.url.replace("localhost", "127.0.0.1") };
  await expect(clusterStatus(byAddress)).rejects.toThrow(/does not match certificate/);
});

it("names every host and alias in the certificate, and keeps secrets from other users", async () => {
  const folder = join(scratch, "modes");
  await initCluster({ hosts: ["Lab.example:5000"], aliases: ["10.0.0.5", "fd00::5"], folder });
  const [server, authority] = ["server/server.pem", "client/ca.pem"].map(
    (name) => new X509Certificate(readFileSync(join(folder, name))),
  );
  expect(server.verify(authority.publicKey)).toBe(true);
  expect(server.ca).toBe(false);
  expect(server.subjectAltName).toBe("DNS:lab.example, IP Address:10.0.0.5, IP Address:FD00:0:0:0:0:0:0:5");
  const names = ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" })].sort();
  const readable = names.filter((name) => statSync(join(folder, name)).mode & 0o077);
  expect(readable.filter((name) => !name.endsWith(".pem"))).toEqual([]);
  expect(readdirSync(join(folder, "client")).sort()).toEqual(["ca.pem", "cluster.env"]);
});

it.each([[[]], [["a", "b"]], [["a", "b", "A:4222"]], [['a"b']], [["a b"]], [["$HOME"]], [["0.0.0.0"]], [["a:65000"]]])(
  "refuses the hosts %j, and writes nothing",
  async (hosts) => {
    const folder = join(scratch, "refused");
    await expect(initCluster({ hosts, folder })).rejects.toBeInstanceOf(InputError);
    expect(existsSync(folder)).toBe(false);
  },
);

it("takes an empty folder, and never replaces credentials", async () => {
  const folder = join(scratch, "twice");
  mkdirSync(folder);
  const { client } = await initCluster({ hosts: ["lab"], folder });
  const before = readFileSync(join(client, "cluster.env"), "utf8");
  await expect(initCluster({ hosts: ["lab"], folder })).rejects.toThrow(/already exists/);
  expect(readFileSync(join(client, "cluster.env"), "utf8")).toBe(before);
});

it.each([
  ["p#ss", "p#ss"],
  ["#pass", "#pass"],
  ["pass#", "pass#"],
  ["p#ss # the lab's", "p#ss"],
  ['"p #ss" # the lab\'s', "p #ss"],
  ["'p\"#=ss'  ", 'p"#=ss'],
  [" # none yet", undefined],
])("reads the password %s from a file of settings", (written, password) => {
  const file = join(scratch, "cluster.env");
  writeFileSync(
    file,
    `NATS_URL=tls://lab\r\n# NATS_TOKEN=old\r\nexport NATS_PASSWORD=${written}\r\nNATS_USER = ann\r\n`,
  );
  expect(clusterSettings(file).credentials).toEqual({ user: "ann", password });
});
