import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@certeq/task";
import { list } from "../faults.ts";
import { differs, readManifest, staysInside } from "./manifest.ts";
import {
  clearAbandoned,
  discard,
  type FileContent,
  newFilesIn,
  rollBack,
  stage,
  swapIn,
  uniqueSuffix,
} from "./staging.ts";

export { resultFiles } from "./manifest.ts";
export type { FileContent };

export interface OutputOptions {
  /** Replace an earlier result of certeq's. */
  readonly force?: boolean;
  /** Files and folders that the run reads, and so must not replace. */
  readonly inputs?: readonly string[];
}

export interface OutputFolder {
  readonly path: string;
  /** Writes all the files or none. Names may hold folders. A later call replaces what an earlier one wrote. */
  write(files: Readonly<Record<string, FileContent>>): void;
}

function checkWritable(path: string): void {
  let nearest = resolve(path);
  for (; !fs.existsSync(nearest); nearest = dirname(nearest)) {
    if (dirname(nearest) === nearest) throw new InputError(`${nearest} does not exist. Give \`out\` another folder.`);
  }
  if (!fs.statSync(nearest).isDirectory()) throw new InputError(`${nearest} is a file. Give \`out\` a folder.`);
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch {
    throw new InputError(`${nearest} cannot be written to. Give \`out\` another folder.`);
  }
}

/** The files of an earlier result that this run is to replace. Refuses a folder where it may not. */
function replacedFiles(path: string, { force, inputs = [] }: OutputOptions): string[] {
  if (!fs.existsSync(path)) return [];
  const manifest = readManifest(path);
  const present = fs.readdirSync(path).filter((name) => !name.startsWith("."));
  if (!manifest && present.length > 0) {
    throw new InputError(
      `${path} holds files that certeq did not write (${list(present, 3)}). Give \`out\` a new folder.`,
    );
  }
  const earlier = manifest?.files.filter((name) => fs.existsSync(join(path, name))) ?? [];
  if (earlier.length === 0) return [];
  const replaced = [path, ...earlier.map((name) => join(path, name))].map((name) => fs.realpathSync(name));
  const input = inputs.find((name) => fs.existsSync(name) && replaced.includes(fs.realpathSync(name)));
  if (input) {
    throw new InputError(`Writing to ${path} would replace ${input}, which this run reads. Give another \`out\`.`);
  }
  if (!force)
    throw new InputError(`${path} holds an earlier result. Give another \`out\`, or \`force\` to replace it.`);
  const edited = earlier.filter((name) => differs(join(path, name), manifest?.hashes[name]));
  if (edited.length === 0) return earlier;
  throw new InputError(
    `${path} holds files that have changed since certeq wrote them (${list(edited)}). Move or delete them, or give another \`out\`.`,
  );
}

/** Puts the system's commonest refusals in plain words. */
function explained(error: unknown, path: string): Error {
  const failure = error as NodeJS.ErrnoException;
  const { code = "", syscall } = failure;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
    failure.message = `${path} could not be written: the disk is full, or a quota is used up. Free some space, or give another \`out\`.`;
  } else if (syscall === "rename" && ["EBUSY", "EPERM", "EACCES"].includes(code)) {
    const name = basename(failure.path ?? "");
    failure.message = `${name} in ${path} could not be replaced. Close it if it is open in another program, or check its permissions.`;
  }
  return failure;
}

function finish(path: string, staging: string, names: readonly string[], options: OutputOptions): void {
  // Another run may have taken the folder in the meantime.
  const earlier = replacedFiles(path, options);
  const taken = names.filter((name) => !earlier.includes(name) && fs.existsSync(join(path, name)));
  if (taken.length > 0) throw new InputError(`${path} holds a ${list(taken)} that certeq did not write.`);
  if (resolve(dirname(staging)) === resolve(path)) swapIn(staging, earlier, names);
  else fs.renameSync(newFilesIn(staging), path);
}

/** Call before the work starts: refuses a folder that the result could not go to. Nothing is created until `write`. */
export function claimOutput(path: string, options: OutputOptions = {}): OutputFolder {
  const above = dirname(resolve(path));
  checkWritable(path);
  for (const folder of [path, above]) clearAbandoned(folder);
  replacedFiles(path, options);
  let { force } = options;
  const write = (files: Readonly<Record<string, FileContent>>): void => {
    const names = Object.keys(files);
    if (!names.every(staysInside)) throw new Error(`A result's file must lie inside its folder: ${list(names)}`);
    const parent = fs.existsSync(path) ? path : above;
    let staging: string;
    try {
      staging = stage(parent, files);
    } catch (error) {
      throw explained(error, path);
    }
    try {
      finish(path, staging, names, { ...options, force });
    } catch (error) {
      rollBack(staging);
      const kept = join(parent, `.${basename(resolve(path))}-${uniqueSuffix()}`);
      fs.renameSync(newFilesIn(staging), kept);
      discard(staging);
      const failure = explained(error, path);
      failure.message += `\nNothing there was replaced. This run's result is kept in ${kept}.`;
      throw failure;
    }
    discard(staging);
    force = true;
  };
  return { path, write };
}
