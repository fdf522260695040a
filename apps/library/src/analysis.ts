import { type Checks, type Verdict, worstVerdict } from "@certeq/model/internal";
import type { FileContent } from "@certeq/tables/internal";

/** How far a result can be relied on. */
export interface Outcome {
  /** The worst of its own and that of any fit that it read. The command's exit status follows it. */
  readonly verdict: Verdict;
  /** Those of its own estimates, or else of the one fit that it read. */
  readonly checks?: Checks;
  /** What a reader must be told beside the numbers, such as which rows were left out. */
  readonly remarks: readonly string[];
}

/** What the result of every analysis has. */
export interface Analysis<Name extends string> extends Outcome {
  readonly analysis: Name;
}

/** Of a result that rests on all of these. The first of them that has checks gives the result's. */
export function outcomeOf(...parts: readonly (Partial<Outcome> | undefined)[]): Outcome {
  const checks = parts.find((part) => part?.checks)?.checks;
  return {
    verdict: worstVerdict(...parts.flatMap((part) => part?.verdict ?? part?.checks?.verdict ?? [])),
    ...(checks && { checks }),
    remarks: parts.flatMap((part) => part?.remarks ?? []),
  };
}

/** A result's files, by name. */
export type Files = Record<string, FileContent>;

export const remarksOf = (...remarks: (string | false | undefined)[]): string[] =>
  remarks.filter((remark) => typeof remark === "string");
