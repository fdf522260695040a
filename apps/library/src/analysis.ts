import type { FileContent } from "@certeq/tables/internal";

/** What the result of every analysis has. */
export interface Analysis<Name extends string> {
  readonly analysis: Name;
  /** What a reader must be told beside the numbers, such as which rows were left out. */
  readonly remarks: readonly string[];
}

/** A result's files, by name. */
export type Files = Record<string, FileContent>;

export const remarksOf = (...remarks: (string | false | undefined)[]): string[] =>
  remarks.filter((remark) => typeof remark === "string");
