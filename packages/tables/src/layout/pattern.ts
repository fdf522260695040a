// Names with blanks, such as choice_{question} and sub-{sid}_events.tsv.

const BLANK = /\{(\w+)\}/g;

export const blanksIn = (pattern: string): string[] => [
  ...new Set(Array.from(pattern.matchAll(BLANK), ([, name]) => name)),
];

/**
 * Gives what stands in each of `blanksIn(pattern)`, if a name fits the pattern whatever its letter case. `value` is the
 * regular expression for a blank. A `*` stands for any text within one part of a path.
 */
export function patternMatcher(pattern: string, value: string): (name: string) => string[] | undefined {
  const seen: string[] = [];
  const source = pattern.replace(/\{(\w+)\}|\*+|[^\w]/g, (text, blank?: string) => {
    if (blank === undefined) return text[0] === "*" ? "[^/]*" : `\\${text}`;
    if (seen.includes(blank)) return `(?:\\${seen.indexOf(blank) + 1})`;
    seen.push(blank);
    return `(${value})`;
  });
  const expression = new RegExp(`^${source}$`, "i");
  return (name) => expression.exec(name)?.slice(1);
}
