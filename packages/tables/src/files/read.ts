// Many files as one table.
import { createHash } from "node:crypto";
import { InputError } from "@certeq/task";
import { checkShape, checkTotalSize } from "../limits.ts";
import type { Request } from "../read/request.ts";
import { parseTable, unpacked } from "../read/table-file.ts";
import { type Column, nameKey, type Table } from "../table.ts";
import type { InputFile } from "./list.ts";
import { type ChosenFile, selectFiles, withoutExtension } from "./select.ts";
import { stackTables } from "./stack.ts";

/** Each file's path from the folder that they all share, with no extension. */
function shortNames(files: readonly InputFile[]): string[] {
  let shared = files[0].path.replace(/[^/]*$/, "");
  while (shared !== "" && !files.every(({ path }) => path.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, "");
  return files.map(({ path }) => withoutExtension(path.slice(shared.length)));
}

/** Adds the columns that a file's name gives. The `optional` ones give way to the file's own. */
function withFields(table: Table, fields: ChosenFile["fields"], optional: ChosenFile["fields"]): Table {
  const own = new Set(table.columns.map(({ name }) => nameKey(name)));
  const entries = [...Object.entries(optional).filter(([name]) => !own.has(nameKey(name))), ...Object.entries(fields)];
  if (entries.length === 0) return table;
  const codes = new Int32Array(table.lines.length);
  const added = entries.map(([name, value]): Column => ({ name, cells: [value], codes, locate: () => table.file }));
  return { ...table, columns: [...table.columns, ...added] };
}

/** `place` names the files together. `ids` are the columns that make a subject's id, which may include `file`. */
export async function readFiles(
  place: string,
  found: readonly InputFile[],
  request: Request,
  { pattern, ids = [] }: { readonly pattern?: string; readonly ids?: readonly string[] } = {},
): Promise<Table> {
  const { files, passedOver, isBids } = selectFiles(place, found, pattern);
  const names = shortNames(files);
  const holdsIds = ({ columns }: Table): boolean =>
    ids.every((id) => columns.some(({ name }) => nameKey(name) === nameKey(id)));
  const tables: Table[] = [];
  const contents = new Map<string, string>();
  let [size, rows, cells] = [0, 0, 0];
  for (const [i, { file, fields, read }] of files.entries()) {
    const bytes = await unpacked(file, await read());
    size += bytes.length;
    checkTotalSize(place, size);
    const table = await parseTable(file, bytes, request);
    rows += table.lines.length;
    cells += table.lines.length * table.columns.length;
    checkShape(place, rows, cells / rows);
    // Two subjects may answer alike, so equal files are copies only if the ids are inside them.
    if (files.length > 1 && holdsIds(table)) {
      const content = createHash("sha256").update(bytes).digest("hex");
      const original = contents.get(content);
      if (original) {
        throw new InputError(`${file} is a copy of ${original}, and its rows would count twice. Remove one.`);
      }
      contents.set(content, file);
    }
    const optional = { ...((files.length > 1 || ids.includes("file")) && { file: names[i] }), ...(isBids && fields) };
    tables.push(withFields(table, isBids ? {} : fields, optional));
  }
  const table = tables.length === 1 ? tables[0] : stackTables(place, tables);
  return { ...table, passedOver, ...(isBids && { origin: "BIDS" }) };
}
