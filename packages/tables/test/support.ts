import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { choiceRows } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { afterAll, expect } from "vitest";
import { readChoices, type TableOptions } from "../src/index.ts";
import { readTable } from "../src/read/table-file.ts";

export const folder = mkdtempSync(join(tmpdir(), "certeq-tables-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export function file(content: string | Uint8Array, name = "data.csv") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const lines = (...rows: string[]) => `${rows.join("\n")}\n`;

export const HEADER = "sid,prob1L,prob2L,prize1L,prize2L,prob1R,prize1R,choiceL";

export async function rowsOf(path: string, options?: TableOptions) {
  return [...choiceRows((await readChoices(path, options)).choices)];
}

/** One line a choice, short enough to compare at a glance: "a: 10@0.5 30@0.5 | 20@1 -> 1". */
export async function brief(path: string, options?: TableOptions) {
  const side = (lottery) => lottery.map(([prize, p]) => `${prize}@${p}`).join(" ");
  return (await rowsOf(path, options)).map(
    (row) => `${row.sid}: ${side(row.left)} | ${side(row.right)} -> ${row.choseLeft}`,
  );
}

export async function cellsOf(path: string, sheet?: string) {
  const { columns } = await readTable(path, () => false, sheet);
  return Object.fromEntries(columns.map(({ name, cells, codes }) => [name, Array.from(codes, (code) => cells[code])]));
}

/** The message of the InputError that `work` must end in. */
export async function refusal(work: Promise<unknown>) {
  const error = await work.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message.replaceAll(`${folder}/`, "");
}
