// Servers at an address that is not loopback, inside a network namespace that each test makes for itself.
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished } from "vitest";
import { bin, certeqJson, scratchFolder } from "../support/cli.ts";
import {
  canUnshare,
  startNamespace,
  startProcess,
  startServer,
  startServerIn,
  stopProcesses,
} from "../support/processes.mjs";

const cwd = scratchFolder();
afterEach(stopProcesses);
const HOST = "10.0.0.1";
/** With this, a server logs all that its clients send. */
const TRACE = "trace: true\n";
const LOGIN = 'authorization { token: "s3cret" }\n';

async function newNetwork() {
  const { prefix } = await startNamespace("--net", `ip link set lo up; ip address add ${HOST}/32 dev lo`);
  return {
    prefix,
    async server(settings: string, more = {}) {
      const server = await startServer({ host: HOST, prefix, settings, ...more });
      onTestFinished(() => server.remove());
      return server;
    },
    certeq: (args: string[], env = {}) =>
      startProcess([...prefix, process.execPath, bin, ...args], {
        cwd,
        env: { NATS_TOKEN: "s3cret", CERTEQ_DEADLINE: "5", ...env },
      }),
  };
}

async function expectRefusal(run, fault: RegExp) {
  expect(await run.exited, run.stderr).toBe(2);
  expect(run.stderr).toMatch(fault);
  expect(run.stderr).toMatch(/certeq cluster init.*--nats-insecure/);
}

/** The TLS block and the authority of a new cluster at HOST. */
async function newCertificates(out: string) {
  await certeqJson(["cluster", "init", HOST, "--out", out], { cwd });
  const [cert_file, key_file] = ["pem", "key"].map((end) => join(cwd, out, `server/server.${end}`));
  return { tls: `tls: ${JSON.stringify({ cert_file, key_file })}\n`, NATS_CA: join(cwd, out, "client/ca.pem") };
}

describe.runIf(canUnshare)("beyond loopback", () => {
  it("uses the server of cluster init", async () => {
    const { prefix, certeq } = await newNetwork();
    const { servers, client } = await certeqJson(["cluster", "init", HOST], { cwd });
    await startServerIn(join(cwd, servers[0].folder), prefix);
    expect(await certeq(["status", "--nats-env", join(client, "cluster.env")]).exited).toBe(0);
  });

  it("sends no login to a server that does not encrypt, unless told to", async () => {
    const network = await newNetwork();
    const { url, process: server } = await network.server(TRACE + LOGIN);
    await expectRefusal(network.certeq(["status", "--nats", url]), /does not encrypt/);
    await server.stop();
    expect(server.stderr).not.toContain("CONNECT");
    const second = await network.server(TRACE + LOGIN);
    expect(await network.certeq(["status", "--nats", second.url, "--nats-insecure"]).exited).toBe(0);
    await second.process.says(/CONNECT/);
  });

  it("refuses a server that lets strangers in, though it encrypts or is reached by loopback", async () => {
    const network = await newNetwork();
    const { tls, NATS_CA } = await newCertificates("open");
    const guests =
      "authorization { users: [{ user: guest, password: a }, { user: ann, password: b }] }\nno_auth_user: guest";
    const login = { NATS_CA, NATS_TOKEN: "", NATS_USER: "ann", NATS_PASSWORD: "b" };
    for (const { url } of [await network.server(tls), await network.server(tls + guests)]) {
      await expectRefusal(network.certeq(["status", "--nats", url], login), /asks for no login/);
    }
    const { port } = await network.server("", { host: "0.0.0.0" });
    await expectRefusal(network.certeq(["status", "--nats", `localhost:${port}`]), /asks for no login/);
  });

  it("leaves a server that comes back open", async () => {
    const network = await newNetwork();
    const { tls, NATS_CA } = await newCertificates("reopened");
    const server = await network.server(tls + LOGIN);
    const worker = network.certeq(["worker", "--threads", "1", "--nats", server.url], { NATS_CA });
    await worker.says(/is serving/);
    await server.kill();
    await server.start(TRACE + tls);
    await expectRefusal(worker, /asks for no login/);
    await server.process.stop();
    expect(server.process.stderr).not.toContain("CONNECT");
  });

  it("sends no login in the clear to a server that it has learnt of from one on loopback", async () => {
    const network = await newNetwork();
    const member = (name: string, own: number, other: number) =>
      `${LOGIN}server_name: ${name}
      cluster { name: lab, listen: "127.0.0.1:${own}", routes: ["nats://127.0.0.1:${other}"] }\n`;
    const far = await network.server(TRACE + member("far", 6001, 6002));
    const near = await network.server(member("near", 6002, 6001), { host: "127.0.0.1" });
    await near.process.says(/JetStream cluster new metadata leader|Self is new JetStream cluster metadata leader/);
    const worker = network.certeq(["worker", "--threads", "1", "--nats", near.url]);
    // On recent servers the client connects a second time at the start, and may meet the far one already then.
    await worker.says(/is serving|does not encrypt/);
    await near.kill();
    await expectRefusal(worker, new RegExp(`${HOST}:${far.port} does not encrypt`));
    await far.process.stop();
    expect(far.process.stderr).not.toMatch(/CONNECT.*"name":"certeq"/);
  });
});
