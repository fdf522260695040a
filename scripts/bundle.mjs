// Bundles the command and the module of tasks that threads load. One file a command keeps start-up short.
import { rmSync } from "node:fs";
import { build } from "esbuild";
import { root } from "./pnpm.mjs";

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
  // Piscina finds its own worker file by path, so it cannot be bundled.
  external: ["piscina"],
  // Bundled CommonJS libraries still require Node's built-in modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
