// Bundles the command and the module of tasks that threads load. One file a command keeps start-up short.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { root } from "./pnpm.mjs";

/** Workers and resumed runs must have the same tasks, and a release number does not change with every edit. */
function buildName() {
  const digest = createHash("sha256");
  for (const name of readdirSync(`${root}packages`).sort()) {
    const source = `${root}packages/${name}/src`;
    const files = existsSync(source) ? readdirSync(source, { recursive: true }) : [];
    for (const file of files.map((path) => path.replaceAll("\\", "/")).sort()) {
      if (file.endsWith(".ts")) digest.update(readFileSync(`${source}/${file}`, "utf8").replaceAll("\r", ""));
    }
  }
  const { version } = JSON.parse(readFileSync(`${root}package.json`, "utf8"));
  return `${version}+${digest.digest("hex").slice(0, 8)}`;
}

rmSync(`${root}dist`, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { certeq: "apps/coordinator/src/index.ts", tasks: "apps/worker/src/tasks.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  define: { CERTEQ_BUILD: JSON.stringify(buildName()) },
  // Piscina finds its own worker file by path, so it cannot be bundled.
  external: ["piscina"],
  // Bundled CommonJS libraries still require Node's built-in modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
