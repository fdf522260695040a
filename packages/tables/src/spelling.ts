/** Equal for words that differ only in letter case, accents, spaces or stray marks. A mark between digits counts. */
export const spellingKey = (word: string): string =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .replace(/[\s.,;:!_-]+/g, (marks, at, text) =>
      at === 0 || (/\d/.test(text[at - 1]) && /\d/.test(text[at + marks.length] ?? "")) ? marks : "",
    );
