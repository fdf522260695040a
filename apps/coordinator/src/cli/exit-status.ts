import type { Verdict } from "@certeq/model/internal";

export const EXIT = { done: 0, failed: 1, badInput: 2 } as const;

/** Of a command that finished. */
export const VERDICT_EXIT: Record<Verdict, number> = { sound: EXIT.done, "not converged": 3, unsupported: 4 };
