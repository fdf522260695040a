import { createReadStream, readFileSync, statSync } from "node:fs";
import { InputError } from "@certeq/task";
import { mebibytes } from "../limits.ts";

const REASONS: Record<string, string> = {
  ENOENT: "does not exist. Check the path",
  ENOTDIR: "does not exist. Check the path",
  EISDIR: "is a folder. Give a file",
  EACCES: "cannot be read. Check its permissions",
};

export async function readBytes(file: string, limit: number): Promise<Buffer> {
  const checkSize = (size: number): void => {
    if (size > limit)
      throw new InputError(`${file} is past the limit of ${mebibytes(limit)}. Keep only what you need.`);
  };
  try {
    const stats = statSync(file);
    checkSize(stats.size);
    if (stats.isFile()) return readFileSync(file);
    // A pipe tells its size only as it is read.
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of createReadStream(file)) {
      size += chunk.length;
      checkSize(size);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new InputError(`${file} ${REASONS[code] ?? `cannot be read: ${message}`}.`);
  }
}
