import { type Executor, inlineExecutor } from "@certeq/task";
import type { Context } from "./cli/command.ts";

export interface OpenExecutor {
  executor: Executor;
  /** `finished` is false when the command failed or was interrupted. */
  close(finished: boolean): Promise<void>;
}

export async function openExecutor(_command: string, _context: Context): Promise<OpenExecutor> {
  return { executor: inlineExecutor, close: async () => {} };
}
