import { existsSync, readFileSync } from "node:fs";
import type { ResourceLimits } from "node:worker_threads";

const LIMITS = "/proc/self/limits";

/** The bytes of address space that Linux allows this process, as set by `ulimit -v`. Infinite if there is no limit. */
export function addressSpaceLimit(): number {
  const limit = existsSync(LIMITS) ? /^Max address space +(\d+)/m.exec(readFileSync(LIMITS, "utf8")) : null;
  return limit ? Number(limit[1]) : Number.POSITIVE_INFINITY;
}

const MIB = 2 ** 20;
/** For a thread's compiled JavaScript. Node's default would reserve 512 MiB. */
const CODE_RANGE_MIB = 64;
/** A thread then reserves about 140 MiB; the rest is left for its data. */
const BYTES_PER_THREAD = 256 * MIB;
const BYTES_FOR_MAIN_THREAD = 1536 * MIB;

/** As many of the wanted threads as fit under the limit, and the settings that let them. */
export function threadsWithinLimit(wanted: number): { threads: number; resourceLimits?: ResourceLimits } {
  const limit = addressSpaceLimit();
  if (!Number.isFinite(limit)) return { threads: wanted };
  const room = Math.max(1, Math.floor((limit - BYTES_FOR_MAIN_THREAD) / BYTES_PER_THREAD));
  return { threads: Math.min(wanted, room), resourceLimits: { codeRangeSizeMb: CODE_RANGE_MIB } };
}
