/** A table whose numbers have been rounded, ready for any format. All of it is plain text. */
export interface PrintedTable {
  readonly caption: string;
  /** Numbers line up on the decimal point, at the right of their column or in its centre. */
  readonly columns: readonly ("left" | "right" | "centre")[];
  readonly headings: readonly (readonly string[])[];
  readonly blocks: readonly Block[];
  readonly notes: readonly string[];
}

/** Rows that belong together. */
export interface Block {
  readonly title?: string;
  /** For counts and words of mixed kinds, which have no decimal point to share. */
  readonly isUnaligned?: boolean;
  readonly rows: readonly (readonly string[])[];
}

/** A name may hold a line break or another control character, which no format prints. */
export const onOneLine = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]+/gu, " ");
