// A result is first written to a hidden folder on the same disk, so that renaming finishes the job. That folder holds
// the new files under `new` and, during a replacement, the earlier ones under `old`.
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { differs, MANIFEST, manifestText, readManifest } from "./manifest.ts";

/** Text, bytes, or pieces of either to be written one after another. */
export type FileContent = string | Uint8Array | Iterable<string | Uint8Array>;

const STAGING_NAME = /^\.certeq-partial-([\da-f]{8})-(\d+)-[\da-f]{8}$/;
const DAY = 86_400_000;

const thisMachine = (): string => createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

export const uniqueSuffix = (): string => randomUUID().slice(0, 8);
export const newFilesIn = (staging: string): string => join(staging, "new");
export const discard = (staging: string): void => fs.rmSync(staging, { recursive: true, force: true });

/** Returns the file's hash. */
function writeFile(path: string, content: FileContent): string {
  fs.mkdirSync(dirname(path), { recursive: true });
  const hash = createHash("sha256");
  const descriptor = fs.openSync(path, "w");
  try {
    for (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
      const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
      fs.writeFileSync(descriptor, bytes);
      hash.update(bytes);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return hash.digest("hex");
}

/** Writes the files and their manifest to a new staging folder in `parent`, and returns its path. */
export function stage(parent: string, files: Readonly<Record<string, FileContent>>): string {
  const staging = join(parent, `.certeq-partial-${thisMachine()}-${process.pid}-${uniqueSuffix()}`);
  const fresh = newFilesIn(staging);
  try {
    const hashes = Object.entries(files).map(([name, content]) => [name, writeFile(join(fresh, name), content)]);
    writeFile(join(fresh, MANIFEST), manifestText(Object.fromEntries(hashes)));
  } catch (error) {
    discard(staging);
    throw error;
  }
  return staging;
}

function move(name: string, from: string, to: string): void {
  fs.mkdirSync(dirname(join(to, name)), { recursive: true });
  fs.renameSync(join(from, name), join(to, name));
}

/**
 * Replaces files one by one in the folder that holds `staging`, since that may hold the user's own files too. The
 * manifest goes last, and until it has, `rollBack` can restore the earlier result.
 */
export function swapIn(staging: string, earlier: readonly string[], names: readonly string[]): void {
  const [folder, old] = [dirname(staging), join(staging, "old")];
  fs.mkdirSync(old);
  for (const name of earlier) move(name, folder, old);
  for (const name of [...names, MANIFEST]) move(name, newFilesIn(staging), folder);
}

/** Undoes an unfinished `swapIn`. It moves no file that someone else has put in the folder since. */
export function rollBack(staging: string): void {
  const [folder, old, fresh] = [dirname(staging), join(staging, "old"), newFilesIn(staging)];
  const manifest = readManifest(fresh);
  if (!manifest || !fs.existsSync(old)) return;
  const has = (place: string, name: string): boolean => fs.existsSync(join(place, name));
  for (const name of manifest.files) {
    const wasMoved = !has(fresh, name) && has(folder, name) && !differs(join(folder, name), manifest.hashes[name]);
    if (wasMoved) move(name, folder, fresh);
  }
  for (const name of readManifest(folder)?.files ?? []) {
    if (has(old, name) && !has(folder, name)) move(name, old, folder);
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Clears what killed runs left in a folder. Of a run on another machine, only its age can tell that it is over. */
export function clearAbandoned(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const [, machine, pid] = STAGING_NAME.exec(name) ?? [];
      if (!machine) continue;
      const staging = join(folder, name);
      const hasEnded = machine === thisMachine() && !isRunning(Number(pid));
      if (!hasEnded && Date.now() - fs.statSync(staging).mtimeMs < DAY) continue;
      rollBack(staging);
      discard(staging);
    }
  } catch {
    // The folder may be absent, and what is in it may be another user's. Neither should stop this run.
  }
}
