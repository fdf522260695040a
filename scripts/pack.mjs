// Compiles every library and packs it into a tarball, in the folder given or else in out/packages.
import "./setup.mjs";
import { resolve } from "node:path";
import { pnpm, root, turbo } from "./pnpm.mjs";

const folder = process.argv[2];
const destination = folder ? resolve(process.env.INIT_CWD ?? ".", folder) : resolve(root, "out/packages");
const libraries = ["--recursive", "--filter", "./packages/*"];

turbo("build");
pnpm("--silent", ...libraries, "pack", "--pack-destination", destination);
console.log(`Packed into ${destination}. Install a library together with those that it depends on.`);
