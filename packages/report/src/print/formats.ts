import { toLatex } from "./latex.ts";
import type { PrintedTable } from "./printed-table.ts";

export async function tableFormats(table: PrintedTable): Promise<{ latex: string; word: Uint8Array }> {
  const { toWord } = await import("./word.ts");
  return { latex: toLatex(table), word: await toWord(table) };
}
