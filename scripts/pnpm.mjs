// Runs the pinned pnpm through npx, so that a machine needs only Node and npm.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Its output goes to standard error, which keeps standard output for results. Exits if pnpm fails. */
export function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync(`${root}package.json`, "utf8"));
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", CERTEQ_NODE: process.version },
  });
  if (status !== 0) process.exit(status ?? 1);
}

export const turbo = (...tasks) => pnpm("exec", "turbo", "run", ...tasks, "--concurrency=100%", "--continue");

if (process.argv[1] === fileURLToPath(import.meta.url)) pnpm(...process.argv.slice(2));
