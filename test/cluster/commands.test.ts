import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { bin, certeq, certeqJson, certeqRefusal, example, scratchFolder } from "../support/cli.ts";
import { startProcess, startServer } from "../support/processes.mjs";

const cwd = scratchFolder();
const server = await startServer();
afterAll(() => server.remove());
const env = { NATS_URL: server.url, NATS_TOKEN: server.token };

it.each(["worker", "status"])("%s says that a token is wrong, without printing it", async (command) => {
  const message = await certeqRefusal([command], { env: { ...env, NATS_TOKEN: "s3cret" } });
  expect(message).toMatch(/refused the credentials/);
  expect(message).not.toContain("s3cret");
});

it("says that a server is out of reach", async () => {
  const gone = await startServer();
  await gone.remove();
  const { status, stderr } = await certeq(["worker", "--nats", gone.url]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Cannot connect to the NATS server at ${gone.url}`)]);
});

it("asks for a server rather than assuming one", async () => {
  expect(await certeqRefusal(["status"], { env: { NATS_URL: "" } })).toMatch(/--nats/);
});

it("reads settings from a file as Windows saves it, in preference to the environment", async () => {
  const file = join(cwd, "cluster.env");
  writeFileSync(file, `\uFEFFNATS_URL=${server.url}\r\n# the lab\r\nNATS_TOKEN="${server.token}"\r\n`);
  const status = await certeqJson(["status", "--nats-env", file], { env: { NATS_TOKEN: "wrong" } });
  expect(status).toEqual({ workers: [], runs: [], silentRuns: [] });
});

it("refuses a file that holds a bare token, without printing it", async () => {
  writeFileSync(join(cwd, "token"), "s3cret\n");
  const message = await certeqRefusal(["status", "--nats-env", "token"], { cwd });
  expect(message).toMatch(/sets no NATS_ variable/);
  expect(message).not.toContain("s3cret");
});

it("sends a command to the cluster of --nats-env alone, with a # in the password", async () => {
  const own = await startServer({ settings: 'authorization { user: ann, password: "p#ss" }' });
  onTestFinished(() => own.remove());
  writeFileSync(join(cwd, "ann.env"), `NATS_URL=${own.url}\nNATS_USER=ann\nNATS_PASSWORD=p#ss\n`);
  const args = ["evaluate", example("battery.csv"), "--replications", "100", "--nats-env", "ann.env"];
  const run = startProcess([process.execPath, bin, ...args], { cwd });
  await run.says(/is on the cluster/);
  await run.stop("SIGTERM");
});

it("refuses to cancel a run that is not there", async () => {
  expect(await certeqRefusal(["cancel", "0123456789"], { env })).toMatch(/no run "0123456789".*It has no runs/);
});

it("lets an idle worker leave", async () => {
  const args = ["worker", "--threads", "1", "--idle-exit", "0.1"];
  expect(await certeqJson(args, { env: { ...env, CERTEQ_DEADLINE: "2" } })).toEqual({ finished: 0 });
});
