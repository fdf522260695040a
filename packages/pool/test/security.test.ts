import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { InputError } from "@certeq/task";
import { nkeys } from "@nats-io/transport-node";
import { expect, it } from "vitest";
import { scratchFolder } from "../../../test/support/cli.ts";
import { serverVersion } from "../../../test/support/processes.mjs";
import { issueCertificates } from "../src/nats/certificates.ts";
import { clusterStatus } from "../src/nats/index.ts";
import { square } from "./fixtures/tasks.ts";
import { newCluster } from "./support.ts";

const scratch = scratchFolder();

function save(name: string, text: string) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

async function expectServed(cluster, login) {
  await cluster.worker(login);
  expect(await (await cluster.executor(login)).run(square, 6)).toBe(36);
}

/** The error of a refused connection, checked to hold no secret anywhere. */
async function refusal(options) {
  const error = await clusterStatus(options).then(
    () => expect.unreachable(),
    (reason) => reason,
  );
  expect(inspect(error, { depth: 9 })).not.toContain("s3cret");
  return error;
}

it("refuses a wrong or missing token as bad input", async () => {
  const { server } = await newCluster();
  const wrong = [{ credentials: { token: "s3cret" } }, { url: server.url.replace("//", "//s3cret@") }, {}];
  for (const options of wrong) {
    const error = await refusal({ url: server.url, ...options });
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/127\.0\.0\.1:\d+ refused the credentials.*NATS_TOKEN/);
  }
});

it("names a server that is out of reach, or has no JetStream", async () => {
  const { server, options } = await newCluster({ jetstream: false });
  expect((await refusal(options)).message).toMatch(/without JetStream/);
  await server.kill();
  const { message } = await refusal({ url: server.url.replace("//", "//ann:s3cret@") });
  expect(message).toContain(`Cannot connect to the NATS server at ${server.url}: connection refused`);
});

it("refuses a malformed URL or credentials file without repeating it", async () => {
  const { server } = await newCluster();
  const { url } = server;
  for (const options of [
    { url: url.replace("nats://", "http://s3cret@") },
    { url: `${url}/s3cret` },
    { url, credentials: { credsFile: "s3cret" } },
    { url, credentials: { credsFile: save("bad.creds", "s3cret") } },
    { url, credentials: { password: "s3cret" } },
  ]) {
    expect(await refusal(options)).toBeInstanceOf(InputError);
  }
});

it("logs in with a user and password, also from the URL", async () => {
  const cluster = await newCluster({ settings: 'authorization { user: ann, password: "p@ss/w#rd" }' });
  await expectServed(cluster, { credentials: { user: "ann", password: "p@ss/w#rd" } });
  const url = cluster.server.url.replace("//", "//ann:p%40ss%2Fw%23rd@");
  expect((await clusterStatus({ url })).workers).toHaveLength(1);
  expect(await refusal({ url: cluster.server.url, credentials: { user: "ann", password: "s3cret" } })).toBeInstanceOf(
    InputError,
  );
});

it("logs in with a credentials file", async () => {
  const jwt = (issuer, subject, nats) => {
    const claims = { iat: 1, iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { ...nats, version: 2 } };
    const parts = [{ typ: "JWT", alg: "ed25519-nkey" }, claims];
    const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${text}.${Buffer.from(issuer.sign(Buffer.from(text))).toString("base64url")}`;
  };
  const [operator, user] = [nkeys.createOperator(), nkeys.createUser()];
  const [system, account] = [nkeys.createAccount(), nkeys.createAccount()];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, mem_storage: -1, streams: -1, consumer: -1 };
  const cluster = await newCluster({
    settings: `operator: ${jwt(operator, operator, { type: "operator" })}
      system_account: ${system.getPublicKey()}
      resolver: MEMORY
      resolver_preload {
        ${system.getPublicKey()}: ${jwt(operator, system, { type: "account" })}
        ${account.getPublicKey()}: ${jwt(operator, account, { type: "account", limits })}
      }`,
  });
  const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  const creds =
    block("NATS USER JWT", jwt(account, user, { type: "user", ...unlimited })) +
    block("USER NKEY SEED", Buffer.from(user.getSeed()).toString());
  await expectServed(cluster, { credentials: { credsFile: save("user.creds", creds) } });
});

async function certificatesFor(name: string) {
  const { authority, server, serverKey } = await issueCertificates(["127.0.0.1"]);
  const [caFile, certFile, keyFile] = [authority, server, serverKey].map((text, k) => save(`${name}-${k}.pem`, text));
  return { caFile, certFile, keyFile };
}

it("uses TLS with a private authority and a client certificate, and trusts no other server", async () => {
  const [server, { caFile, ...client }] = await Promise.all(["server", "client"].map(certificatesFor));
  const files = { cert_file: server.certFile, key_file: server.keyFile, ca_file: caFile };
  const cluster = await newCluster({ settings: `tls: ${JSON.stringify({ ...files, verify: true })}` });
  const { url } = cluster.server;
  await expectServed(cluster, { credentials: { caFile: server.caFile, ...client } });
  expect((await refusal({ url, credentials: client })).message).toMatch(/verify the first certificate.*NATS_CA/);
  expect((await refusal({ ...cluster.options, credentials: { caFile: server.caFile } })).message).toMatch(/NATS_CERT/);
});

// Server 2.9 has no such setting.
it.skipIf(serverVersion()[1] < 10)("uses a server that wants the TLS handshake first", async () => {
  const { caFile, certFile, keyFile } = await certificatesFor("first");
  const tls = JSON.stringify({ cert_file: certFile, key_file: keyFile, handshake_first: true });
  const cluster = await newCluster({ settings: `tls: ${tls}\nauthorization { token: right }` });
  await expectServed(cluster, { credentials: { caFile, token: "right" } });
  const { options } = cluster;
  expect((await refusal({ ...options, credentials: { caFile, token: "s3cret" } })).message).toMatch(/refused the cred/);
  expect((await refusal(options)).message).toMatch(/certificate.*NATS_CA/);
});

it("sends no credentials to a server without TLS when the URL says tls://", async () => {
  const { options } = await newCluster();
  expect((await refusal({ ...options, url: options.url.replace("nats:", "tls:") })).message).toMatch(
    /not support 'tls'/,
  );
});
