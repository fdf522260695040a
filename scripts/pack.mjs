// Compiles every library and packs it into a tarball, in the folder given or else in out/packages.
import { readdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { pnpm, root } from "./pnpm.mjs";

const folder = process.argv[2];
const destination = folder ? resolve(process.env.INIT_CWD ?? ".", folder) : resolve(root, "out/packages");
const libraries = ["--recursive", "--filter", "./packages/*"];

for (const name of readdirSync(`${root}packages`)) {
  rmSync(`${root}packages/${name}/dist`, { recursive: true, force: true });
}
pnpm(...libraries, "exec", "tsc", "--declaration", "--rootDir", "src", "--outDir", "dist");
pnpm("--silent", ...libraries, "pack", "--pack-destination", destination);
console.log(`Packed into ${destination}. Install a library together with those that it depends on.`);
