// Writes the types of the `certeq` library into types/, with no import of a workspace package left in them.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { root } from "./pnpm.mjs";
import { tsc } from "./tsc.mjs";

const types = join(root, "types");
const { resolve } = createRequire(join(root, "apps/library/package.json"));

rmSync(types, { recursive: true, force: true });
tsc("--project", join(root, "tsconfig.declarations.json"));

for (const name of readdirSync(types, { recursive: true }).filter((own) => own.endsWith(".d.ts"))) {
  const file = join(types, name);
  const pathTo = (id) => relative(dirname(join(root, name)), resolve(id)).replaceAll("\\", "/");
  const text = readFileSync(file, "utf8").replace(/"(@certeq\/[\w/-]+)"/g, (_, id) =>
    JSON.stringify(`./${pathTo(id)}`),
  );
  writeFileSync(file, text);
}
