import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));

/** A copy of the sampler's module `entry`, compiled with the text `right` in one file replaced by `wrong`. */
export async function withPlantedError(entry, { file, right, wrong }) {
  const source = await readFile(join(SOURCE, file), "utf8");
  if (source.split(right).length !== 2) throw new Error(`${file} must have exactly one "${right}".`);
  const plant = ({ path }) =>
    path === join(SOURCE, file) ? { contents: source.replace(right, wrong), loader: "ts" } : undefined;
  const folder = await mkdtemp(join(tmpdir(), "certeq-planted-"));
  const outfile = join(folder, "planted.cjs");
  try {
    await build({
      entryPoints: [join(SOURCE, entry)],
      outfile,
      bundle: true,
      platform: "node",
      plugins: [{ name: "plant", setup: (bundler) => bundler.onLoad({ filter: /sampler.src/ }, plant) }],
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    await rm(folder, { recursive: true });
  }
}
