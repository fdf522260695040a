// Runs the command lines of infra/ as they are written, on loopback, without Docker, systemd or Slurm.
import { X509Certificate } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { afterEach, expect, it } from "vitest";
import { parse } from "yaml";
import { natsServerPath } from "../../scripts/nats-server.mjs";
import { bin, certeqJson, certeqRefusal, root, scratchFolder } from "../support/cli.ts";
import { freePorts, startProcess, startServerIn, stopProcesses } from "../support/processes.mjs";

const cwd = scratchFolder();
afterEach(stopProcesses);
const infra = (name: string) => readFileSync(join(root, "infra", name), "utf8");

mkdirSync(join(cwd, "bin"));
symlinkSync(bin, join(cwd, "bin/certeq"));
const PATH = join(cwd, "bin") + delimiter + process.env.PATH;

// As compose.yaml says to make them, but on a free port.
const [port] = await freePorts(1);
const [, init] = /# +certeq (cluster init .*)/.exec(infra("compose.yaml"));
const files = await certeqJson(init.replace("localhost", `localhost:${port}`).split(" "), { cwd });
const settings = join(cwd, files.client, "cluster.env");
const startServer = () => startServerIn(join(cwd, files.servers[0].folder));

async function expectToServe(worker) {
  await worker.says(/is serving/);
  const { workers } = await certeqJson(["status", "--nats-env", settings]);
  expect(workers).toHaveLength(1);
  expect(await worker.stop("SIGTERM")).toBe(0);
  return workers[0];
}

const startPlainServer = (env = {}) =>
  startProcess([natsServerPath(), "-c", join(root, "infra/nats.conf"), "-a", "127.0.0.1", "-p", "-1"], { cwd, env });

it.each([undefined, "", " ", '""', "''"])("nats.conf does not start with the token %j", async (NATS_TOKEN) => {
  await expect(startPlainServer({ NATS_TOKEN }).says(/Server is ready/)).rejects.toThrow(/nats\.conf|NATS_TOKEN/);
});

it.each(["open-sesame", "#sesame"])("nats.conf admits only the token %s", async (NATS_TOKEN) => {
  const [, address] = await startPlainServer({ NATS_TOKEN }).says(/connections on (\S+)[\s\S]*ready/);
  expect(await certeqRefusal(["status", "--nats", address], { env: { NATS_TOKEN: "" } })).toMatch(/refused the cred/);
  expect((await certeqJson(["status", "--nats", address], { env: { NATS_TOKEN } })).workers).toEqual([]);
});

it("the worker that cluster init suggests runs as printed", async () => {
  await startServer();
  await expectToServe(startProcess(["sh", "-c", `exec ${files.next}`], { cwd, env: { PATH } }));
});

it("the Slurm script serves until SIGTERM, on the cores that it was given", async () => {
  await startServer();
  const env = { PATH, SLURM_CPUS_PER_TASK: "2" };
  const worker = startProcess(["bash", join(root, "infra/worker.sbatch"), settings], { env });
  expect(await expectToServe(worker)).toMatchObject({ threads: 2 });
});

it("the systemd unit's worker needs only the copies that systemd makes for it", async () => {
  await startServer();
  const unit = infra("certeq-worker.service");
  const copies = mkdtempSync(join(cwd, "credentials-"));
  for (const [, name, source] of unit.matchAll(/^LoadCredential=(.+?):\/etc\/certeq\/(.+)$/gm)) {
    copyFileSync(join(cwd, files.client, source), join(copies, name));
  }
  const line = /^ExecStart=(.*)$/m.exec(unit)[1].replace(/\$\{CREDENTIALS_DIRECTORY\}/, copies);
  await expectToServe(startProcess(line.split(" "), { env: { PATH } }));
});

it("compose.yaml's server and worker start, on the files that are mounted for them", async () => {
  const { nats, worker } = parse(infra("compose.yaml")).services;
  const onHost = (path: string) => join(cwd, "infra", path);
  function containerOf({ volumes }) {
    const container = mkdtempSync(join(cwd, "container-"));
    for (const [source, target] of volumes.map((volume: string) => volume.split(":"))) {
      mkdirSync(dirname(join(container, target)), { recursive: true });
      copyFileSync(onHost(source), join(container, target));
    }
    return container;
  }
  const command = nats.command.map((word: string) => word.replace("0.0.0.0", "127.0.0.1"));
  const server = startProcess([natsServerPath(), ...command], { cwd: join(containerOf(nats), nats.working_dir) });
  await server.says(/Server is ready/);

  const env = { ...parseEnv(readFileSync(onHost(worker.env_file), "utf8")), ...worker.environment, PATH };
  const certificate = new X509Certificate(readFileSync(join(cwd, files.servers[0].folder, "server.pem")));
  expect(certificate.checkHost(new URL(env.NATS_URL).hostname)).toBe("nats");
  env.NATS_URL = env.NATS_URL.replace("nats:4222", `localhost:${port}`);
  env.NATS_CA = join(containerOf(worker), env.NATS_CA);
  const line = [...infra("Dockerfile").matchAll(/^(?:ENTRYPOINT|CMD) (.*)$/gm)].flatMap(([, json]) => JSON.parse(json));
  await expectToServe(startProcess(line, { env }));
});
