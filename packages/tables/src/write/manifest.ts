// A result's folder lists the files that certeq wrote there, with their hashes. Only those are ever replaced.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { InputError } from "@certeq/task";
import * as z from "zod";
import { list } from "../faults.ts";

export const MANIFEST = ".certeq.json";

export const staysInside = (name: string): boolean =>
  name.split(/[\\/]/).every((part) => !["", ".", ".."].includes(part));

const manifestSchema = z.object({
  version: z.literal(1),
  files: z.array(z.string().refine(staysInside)),
  /** SHA-256, by file. Release 0.1.0 recorded none. */
  hashes: z.record(z.string(), z.string()).default({}),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(join(folder, MANIFEST), "utf8")));
  } catch {
    return undefined;
  }
}

export const manifestText = (hashes: Manifest["hashes"]): string =>
  `${JSON.stringify({ version: 1, files: Object.keys(hashes), hashes })}\n`;

/** The files of the result in a folder, or nothing if certeq wrote none there. */
export const resultFiles = (folder: string): string[] | undefined => readManifest(folder)?.files;

function hashFile(path: string): string {
  const hash = createHash("sha256");
  const piece = Buffer.allocUnsafe(2 ** 20);
  const descriptor = fs.openSync(path, "r");
  try {
    for (let length = fs.readSync(descriptor, piece); length > 0; length = fs.readSync(descriptor, piece)) {
      hash.update(piece.subarray(0, length));
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return hash.digest("hex");
}

/** Whether something other than what certeq wrote is at `path`. Without a hash, only a folder can be told apart. */
export function differs(path: string, hash: string | undefined): boolean {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (!stats.isFile() || (hash !== undefined && hashFile(path) !== hash));
}

/**
 * Refuses a result whose files, or those among `names`, are lost or differ from what was written. A folder that has no
 * list of files passes, as does a file with no recorded hash.
 */
export function checkResultFiles(folder: string, names?: readonly string[]): void {
  const { files = [], hashes = {} } = readManifest(folder) ?? {};
  const wanted = files.filter((name) => !names || names.includes(name));
  const remedy = "Restore the folder, or run the command that made it again.";
  const lost = wanted.filter((name) => !fs.existsSync(join(folder, name)));
  if (lost.length > 0) throw new InputError(`${folder} has lost its ${list(lost)}. ${remedy}`);
  const changed = wanted.map((name) => join(folder, name)).filter((path, i) => differs(path, hashes[wanted[i]]));
  if (changed.length === 0) return;
  throw new InputError([...changed.map((path) => `${path} has changed since it was written.`), remedy].join(" "));
}
