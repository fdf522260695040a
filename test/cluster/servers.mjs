// Runs all of the cluster's tests, the slow ones too, on each of several releases of nats-server.
// Usage, after `npm run build`: node test/cluster/servers.mjs [SERVER...]
// A SERVER is the path of a nats-server, or the name of a Debian release. Default: bookworm trixie sid.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { debianNatsServerPath } from "../../scripts/nats-server.mjs";
import { root } from "../../scripts/pnpm.mjs";

const servers = process.argv.length > 2 ? process.argv.slice(2) : ["bookworm", "trixie", "sid"];
const vitest = [join(root, "node_modules/vitest/vitest.mjs"), "run", "--project", "main", "--project", "e2e"];

const verdicts = servers.map((server) => {
  const path = existsSync(server) ? resolve(server) : debianNatsServerPath(server);
  const env = { ...process.env, CERTEQ_NATS_SERVER: path, CERTEQ_SLOW_TESTS: "1" };
  const options = { cwd: root, env, stdio: "inherit" };
  const { status } = spawnSync(process.execPath, [...vitest, "packages/pool", "test/cluster"], options);
  if (status !== 0) process.exitCode = 1;
  return `${execFileSync(path, ["--version"], { encoding: "utf8" }).trim()} ${status === 0 ? "passed" : "FAILED"}`;
});
console.log(verdicts.join("\n"));
