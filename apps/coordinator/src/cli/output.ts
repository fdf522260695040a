// Getting a finished command's results out, when the disk is full or nobody is reading.
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "./command.ts";
import { duration } from "./text.ts";

const FULL_DISK = ["ENOSPC", "EDQUOT"];
const RETRY_MS = 2000;

/** Unheard, an error of either stream would end the process. Messages can be done without, and `print` sees its own. */
export function outliveStreams(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
}

/** `out` is the folder that holds the results, if there is one. */
export async function print(text: string, out: string | undefined): Promise<void> {
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) => process.stdout.write(text, done));
  // A reader such as `head` may leave before the summary ends.
  if (!error || error.code === "EPIPE") return;
  const reason = FULL_DISK.includes(error.code ?? "") ? "its disk is full" : error.message;
  throw new Error(`Cannot print to standard output: ${reason}.${out ? ` The results are complete, in ${out}.` : ""}`);
}

/** If the disk is full, waits for room for as long as it would take to do again the work that is kept nowhere else. */
export async function writeWhenThereIsRoom(write: () => void, unkeptSeconds: number, context: Context): Promise<void> {
  const until = performance.now() + 1000 * unkeptSeconds;
  for (let tries = 1; ; tries++) {
    try {
      return write();
    } catch (error) {
      const isFull = FULL_DISK.includes((error as NodeJS.ErrnoException).code ?? "");
      if (!isFull || performance.now() >= until || context.signal.aborted) throw error;
    }
    if (tries === 1) {
      context.notify(
        `The disk is full, so the results cannot be written to ${context.options.out}. ` +
          `Free some space: the command keeps trying for ${duration(Math.ceil(unkeptSeconds))}.`,
      );
    }
    await sleep(RETRY_MS);
  }
}
