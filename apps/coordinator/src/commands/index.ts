import type { Declaration } from "../cli/command.ts";

/** In the order of a study, which is the order in `--help`. */
export const commands: readonly Declaration[] = [];
