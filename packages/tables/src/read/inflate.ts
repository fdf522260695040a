import { unzipSync } from "node:zlib";
import { InputError } from "@certeq/task";
import { quote } from "../faults.ts";
import { checkUnpacked, LIMITS } from "../limits.ts";

/** Unpacks gzip or zlib data. It stops as soon as the result, with the `earlier` bytes, passes the limit. */
export function inflate(file: string, bytes: Buffer, earlier = 0): Buffer {
  try {
    return unzipSync(bytes, { maxOutputLength: Math.max(1, LIMITS.bytes - earlier) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") checkUnpacked(file, Number.POSITIVE_INFINITY);
    throw new InputError(`${file} is damaged, and cannot be unpacked: ${quote(message)}. Save or copy it again.`);
  }
}
