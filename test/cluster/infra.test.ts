import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { natsServerPath } from "../../scripts/nats-server.mjs";
import { bin, certeqJson, certeqRefusal, root, scratchFolder } from "../support/cli.ts";
import { startProcess, stopProcesses } from "../support/processes.mjs";

const cwd = scratchFolder();
afterEach(stopProcesses);

/** The shipped configuration, on a free port of loopback. */
const startShippedServer = (env = {}) =>
  startProcess([natsServerPath(), "-c", join(root, "infra/nats.conf"), "-a", "127.0.0.1", "-p", "-1"], { cwd, env });

it.each([{}, { NATS_TOKEN: "" }])("nats.conf does not start with the environment %o", async (env) => {
  const server = startShippedServer(env);
  await expect(server.says(/Server is ready/)).rejects.toThrow(/NATS_TOKEN/);
});

it("nats.conf admits only the token, and the Slurm script serves it until SIGTERM", async () => {
  const [, address] = await startShippedServer({ NATS_TOKEN: "open-sesame" }).says(/connections on (\S+)[\s\S]*ready/);
  expect(await certeqRefusal(["status", "--nats", address], { env: { NATS_TOKEN: "" } })).toMatch(/refused the cred/);

  const settings = join(cwd, "cluster.env");
  writeFileSync(settings, `NATS_URL=nats://${address}\nNATS_TOKEN=open-sesame\n`);
  mkdirSync(join(cwd, "bin"));
  symlinkSync(bin, join(cwd, "bin/certeq"));
  const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH, SLURM_CPUS_PER_TASK: "2" };
  const worker = startProcess(["bash", join(root, "infra/worker.sbatch"), settings], { env });
  await worker.says(/is serving/);
  expect((await certeqJson(["status", "--nats-env", settings])).workers).toMatchObject([{ threads: 2 }]);
  expect(await worker.stop("SIGTERM")).toBe(0);
});
