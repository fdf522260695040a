// Phrases that every package's messages share.

/** "1 subject", "1,505 subjects". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  // By hand, because the first use of Intl costs tens of milliseconds.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? singular : plural}`;
}

/** "a, b and 3 more". Only the items that are shown are put into words. */
export function listed<Item>(items: readonly Item[], most = 5, inWords: (item: Item) => string = String): string {
  const shown = items.slice(0, most).map((item) => inWords(item));
  return [shown.join(", "), ...andMore(items.length - shown.length)].join(" ");
}

/** The lines, and a last one if they stand for a greater `total`. */
export function listedLines(lines: readonly string[], total: number, noun: string): string[] {
  return [...lines, ...andMore(total - lines.length, noun).map((rest) => `... ${rest}.`)];
}

function andMore(count: number, noun?: string): string[] {
  return count > 0 ? [`and ${noun ? countOf(count, `more ${noun}`) : countOf(count, "more", "more")}`] : [];
}
