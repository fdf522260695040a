import { execFileSync } from "node:child_process";
import { root } from "./pnpm.mjs";

export function tsc(...args) {
  execFileSync(process.execPath, [`${root}node_modules/typescript/bin/tsc`, ...args], { stdio: ["ignore", 2, 2] });
}
