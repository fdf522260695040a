// Any text as LaTeX that prints it, under any engine and with no package.
import { GREEK_LETTERS } from "../symbols.ts";
import { onOneLine } from "./printed-table.ts";

const GREEK_CAPITALS = { Gamma: "Γ", Delta: "Δ", Theta: "Θ", Lambda: "Λ", Pi: "Π", Sigma: "Σ", Phi: "Φ", Omega: "Ω" };

const SIGNS: Readonly<Record<string, string>> = {
  ...Object.fromEntries([..."&%$#_{}"].map((sign) => [sign, `\\${sign}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\`{}",
  '"': "''",
  // After a row's end, these two would be read as its arguments.
  "[": "{[}",
  "*": "{*}",
  ...Object.fromEntries(
    Object.entries({ ...GREEK_LETTERS, ...GREEK_CAPITALS }).map(([name, letter]) => [letter, `$\\${name}$`]),
  ),
  ε: "$\\varepsilon$",
  φ: "$\\varphi$",
  "−": "$-$",
  "×": "$\\times$",
  "±": "$\\pm$",
  "≤": "$\\leq$",
  "≥": "$\\geq$",
  "⁻": "$^{-}$",
  "²": "$^{2}$",
  "†": "$\\dagger$",
  "‡": "$\\ddagger$",
};

/** What LaTeX reads as UTF-8 and can set in its default fonts. */
const SET_BY_DEFAULT = /[ßæÆœŒøØłŁı¡¿£€¥°§…–—‘’“”\u00a0]/;

const ACCENTS: Readonly<Record<string, string>> = {
  "\u0300": "`",
  "\u0301": "'",
  "\u0302": "^",
  "\u0303": "~",
  "\u0304": "=",
  "\u0306": "u",
  "\u0307": ".",
  "\u0308": '"',
  "\u030a": "r",
  "\u030b": "H",
  "\u030c": "v",
  "\u0323": "d",
  "\u0326": "textcommabelow",
  "\u0327": "c",
};

/** These are only in the T1 encoding, which LaTeX has ready whichever the document uses. */
const IN_T1 = /[ąĄęĘįĮųŲðÐþÞđĐŋŊ«»„]/;

/** pdfLaTeX stops at a character that it has no font for. So it gets the character's number, and XeLaTeX and LuaLaTeX the character. */
export const ANY_CHARACTER = "\\providecommand{\\anychar}[2]{\\ifdefined\\Umathcode#1\\else[U+#2]\\fi}";

function latexCharacter(character: string): string {
  if (character in SIGNS) return SIGNS[character];
  if (SET_BY_DEFAULT.test(character)) return character;
  if (IN_T1.test(character)) return `{\\fontencoding{T1}\\selectfont ${character}}`;
  const [letter, ...accents] = character.normalize("NFD");
  if (/[a-z]/i.test(letter) && accents.every((accent) => accent in ACCENTS)) {
    return accents.reduce((inner, accent) => `\\${ACCENTS[accent]}{${inner}}`, letter);
  }
  return `\\anychar{${character}}{${Number(character.codePointAt(0)).toString(16).toUpperCase().padStart(4, "0")}}`;
}

export function latexText(text: string): string {
  return (
    onOneLine(text)
      .normalize("NFC")
      .replace(/[\\~^<>|`"[*&%$#_{}]|[^ -~]/gu, latexCharacter)
      // Two hyphens would make a dash.
      .replace(/-(?=-)/g, "-{}")
  );
}
