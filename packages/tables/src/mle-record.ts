// mle.json: a maximum-likelihood result's pooled estimates, for comparisons and tables made later.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, VERSION } from "@certeq/task/internal";
import { hashRecord } from "./fit-folder/record.ts";
import { LIMITS } from "./limits.ts";
import { readBytes } from "./read/bytes.ts";
import { decodeText } from "./read/text.ts";

const FILE = "mle.json";
const FORMAT_VERSION = 1;
const REMEDY = "Restore the folder, or estimate again.";

export const holdsMle = (folder: string): boolean => existsSync(join(folder, FILE));

/** The record must hold no null, since that stands for NaN. */
export function mleRecordFiles(result: object): Record<string, string> {
  const record = { formatVersion: FORMAT_VERSION, certeq: VERSION, node: process.version, result };
  return { [FILE]: `${JSON.stringify({ ...record, recordHash: hashRecord(record) })}\n` };
}

/** What `mleRecordFiles` was given. A record that has changed since is refused. */
export async function readMleRecord(folder: string): Promise<unknown> {
  const file = join(folder, FILE);
  if (!holdsMle(folder)) {
    const problem = existsSync(folder) ? `has no ${FILE}` : "does not exist";
    throw new InputError(`${folder} ${problem}. Give a folder that this certeq's maximum likelihood was written to.`);
  }
  const text = decodeText(await readBytes(file, LIMITS.bytes));
  let stored: { formatVersion?: number; recordHash?: string; result?: unknown };
  try {
    stored = { ...JSON.parse(text, (_, value) => value ?? Number.NaN) };
  } catch {
    throw new InputError(`${file} is damaged. ${REMEDY}`);
  }
  if (Number(stored.formatVersion) > FORMAT_VERSION) {
    throw new InputError(
      `${file} is in format ${stored.formatVersion}, and this certeq reads formats up to ${FORMAT_VERSION}. Update certeq, or estimate again.`,
    );
  }
  if (hashRecord(stored) !== stored.recordHash)
    throw new InputError(`${file} has changed since it was written. ${REMEDY}`);
  return stored.result;
}
