// The files behind the paths that a user gives: each path is a file, a folder, or a zip archive of files.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { compareIds } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { checkFileCount, checkTotalSize, LIMITS } from "../limits.ts";
import { readBytes } from "../read/bytes.ts";
import { isZip } from "../read/formats.ts";
import { MANIFEST } from "../write/manifest.ts";

export interface InputFile {
  /** What messages call it. */
  readonly file: string;
  /** The whole path, with forward slashes. */
  readonly path: string;
  /** Its path within the folder or archive where it was found. A file that the user named has none. */
  readonly inside?: string;
  read(): Promise<Buffer>;
}

const wholePath = (file: string): string => resolve(file).replaceAll("\\", "/");

export const namedFile = (file: string): InputFile => ({
  file,
  path: wholePath(file),
  read: () => readBytes(file, LIMITS.bytes),
});

/** Hidden files, Excel's lock files, and what macOS adds to an archive. */
const isHidden = (name: string): boolean => /(^|\/)(\.|~\$|__MACOSX)/.test(name);

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file will say what is wrong.
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !isHidden(name));
  } catch {
    throw new InputError(`${folder} cannot be read. Check its permissions.`);
  }
}

function filesIn(root: string): InputFile[] {
  const files: InputFile[] = [];
  const folders = [""];
  // A link may lead to a folder that has been seen already.
  const seen = new Set<string>();
  for (const folder of folders) {
    const { dev, ino } = statSync(join(root, folder), { bigint: true });
    if (ino !== 0n && seen.has(`${dev} ${ino}`)) continue;
    seen.add(`${dev} ${ino}`);
    for (const name of namesIn(join(root, folder))) {
      const path = join(root, folder, name);
      if (!isFolder(path)) files.push({ ...namedFile(path), inside: folder + name });
      // A result of certeq's holds a copy of the choices, which would count twice.
      else if (!existsSync(join(path, MANIFEST))) folders.push(`${folder}${name}/`);
      checkFileCount(root, files.length + folders.length);
    }
  }
  return files;
}

async function filesAt(path: string): Promise<InputFile[]> {
  if (isFolder(path)) return filesIn(path);
  // A pipe can be read only once.
  const bytes = await readBytes(path, LIMITS.bytes);
  const itself = [{ ...namedFile(path), read: async () => bytes }];
  if (!isZip(bytes)) return itself;
  const { isWorkbook, openZip, readEntry } = await import("../read/zip.ts");
  const entries = await openZip(path, bytes);
  if (isWorkbook(path, entries)) return itself;
  return entries
    .filter(({ name }) => !name.endsWith("/") && !isHidden(name))
    .map((entry) => {
      const file = `${path}/${entry.name}`;
      return { file, path: wholePath(file), inside: entry.name, read: () => readEntry(file, entry) };
    });
}

/** The paths keep their order, and the files of each are sorted by name, with run 2 before run 10. */
export async function listFiles(paths: readonly string[]): Promise<InputFile[]> {
  const lists: InputFile[][] = [];
  let size = 0;
  for (const path of paths) {
    const files = await filesAt(path);
    if (files.length === 0) throw new InputError(`${path} holds no files.`);
    if (!isFolder(path)) size += statSync(path).size;
    checkTotalSize(path, size);
    lists.push(files.sort((a, b) => compareIds(a.path, b.path)));
  }
  return lists.flat();
}
