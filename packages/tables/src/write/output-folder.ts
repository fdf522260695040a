import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "@certeq/task";
import * as z from "zod";
import { list } from "../faults.ts";

/** Text, bytes, or pieces of either to be written one after another. */
export type FileContent = string | Uint8Array | Iterable<string | Uint8Array>;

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

/** Lists the files that certeq wrote, which are the only ones that it will ever delete. */
const MANIFEST = ".certeq.json";
const staysInside = (name: string): boolean => name.split(/[\\/]/).every((part) => !["", ".", ".."].includes(part));
const manifestSchema = z.object({ version: z.literal(1), files: z.array(z.string().refine(staysInside)) });

/** The files of the result in a folder, or nothing if certeq wrote none there. */
export function resultFiles(folder: string): string[] | undefined {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(join(folder, MANIFEST), "utf8"))).files;
  } catch {
    return undefined;
  }
}

function checkFree(path: string, { force, inputs = [] }: OutputOptions): void {
  let nearest = resolve(path);
  while (!fs.existsSync(nearest)) nearest = dirname(nearest);
  if (!fs.statSync(nearest).isDirectory()) throw new InputError(`${nearest} is a file. Give \`out\` a folder.`);
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch {
    throw new InputError(`${nearest} cannot be written to. Give \`out\` another folder.`);
  }
  if (!fs.existsSync(path)) return;
  const earlier = resultFiles(path)?.filter((name) => fs.existsSync(join(path, name)));
  const present = fs.readdirSync(path).filter((name) => !name.startsWith("."));
  if (!earlier && present.length > 0) {
    throw new InputError(
      `${path} holds files that certeq did not write (${list(present, 3)}). Give \`out\` a new folder.`,
    );
  }
  if (!earlier?.length) return;
  const replaced = [path, ...earlier.map((name) => join(path, name))].map((name) => fs.realpathSync(name));
  const input = inputs.find((name) => fs.existsSync(name) && replaced.includes(fs.realpathSync(name)));
  if (input)
    throw new InputError(`Writing to ${path} would replace ${input}, which this run reads. Give another \`out\`.`);
  if (!force)
    throw new InputError(`${path} holds an earlier result. Give another \`out\`, or \`force\` to replace it.`);
}

function writeFile(path: string, content: FileContent): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const descriptor = fs.openSync(path, "w");
  try {
    const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Moves finished files into a folder that exists. It is not swapped whole, for it may hold the user's own files. */
function moveInto(path: string, staged: string, names: readonly string[]): void {
  const earlier = resultFiles(path) ?? [];
  const taken = names.filter((name) => !earlier.includes(name) && fs.existsSync(join(path, name)));
  if (taken.length > 0) throw new InputError(`${path} holds a ${list(taken)} that certeq did not write.`);
  for (const name of earlier) fs.rmSync(join(path, name), { force: true });
  for (const name of [MANIFEST, ...names]) {
    fs.mkdirSync(dirname(join(path, name)), { recursive: true });
    fs.renameSync(join(staged, name), join(path, name));
  }
  fs.rmSync(staged, { recursive: true });
}

/** Call before the work starts: refuses a folder that the result could not go to. Nothing is created until `write`. */
export function claimOutput(path: string, options: OutputOptions = {}): OutputFolder {
  checkFree(path, options);
  let written = false;
  const write = (files: Readonly<Record<string, FileContent>>): void => {
    const names = Object.keys(files);
    if (!names.every(staysInside)) throw new Error(`A result's file must lie inside its folder: ${list(names)}`);
    // Staged on the same disk, so that renaming finishes the job.
    const parent = fs.existsSync(path) ? path : dirname(resolve(path));
    const staged = join(parent, `.${basename(resolve(path))}-${crypto.randomUUID().slice(0, 8)}`);
    try {
      writeFile(join(staged, MANIFEST), `${JSON.stringify({ version: 1, files: names })}\n`);
      for (const name of names) writeFile(join(staged, name), files[name]);
    } catch (error) {
      fs.rmSync(staged, { recursive: true, force: true });
      throw error;
    }
    try {
      // Another run may have taken the folder in the meantime.
      if (!written) checkFree(path, options);
      if (fs.existsSync(path)) moveInto(path, staged, names);
      else fs.renameSync(staged, path);
    } catch (error) {
      (error as Error).message += `\nThis run's result is kept in ${staged}.`;
      throw error;
    }
    written = true;
  };
  return { path, write };
}
