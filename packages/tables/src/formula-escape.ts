// A spreadsheet runs a cell that starts with = + - or @. One apostrophe in front keeps it text. Text that already
// looks escaped gets one too, so that reading always gives back what was written.
const RUNS = /^'*\s*[=+\-@]/;
const NUMBER = /^[+-]\d+(\.\d+)?$/;

const needsEscape = (text: string): boolean => RUNS.test(text) && !NUMBER.test(text);

export const escapeFormula = (text: string): string => (needsEscape(text) ? `'${text}` : text);

export const unescapeFormula = (text: string): string =>
  text[0] === "'" && needsEscape(text.slice(1)) ? text.slice(1) : text;
