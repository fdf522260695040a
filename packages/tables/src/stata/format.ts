// Stata's storage types, as in its `help dta`. Formats from 117 on use `code`, 110 `letter`, and the others `oldCode`.

/** `missing` is the value that stands for `.`, and `.a` to `.z` follow it at intervals of `step`. */
export const NUMERIC_TYPES = {
  byte: { code: 65530, oldCode: 251, letter: "b", size: 1, missing: 101, step: 1 },
  int: { code: 65529, oldCode: 252, letter: "i", size: 2, missing: 32741, step: 1 },
  long: { code: 65528, oldCode: 253, letter: "l", size: 4, missing: 2147483621, step: 1 },
  float: { code: 65527, oldCode: 254, letter: "f", size: 4, missing: 2 ** 127, step: 2 ** 115 },
  double: { code: 65526, oldCode: 255, letter: "d", size: 8, missing: 2 ** 1023, step: 2 ** 1011 },
} as const;

export type NumericType = (typeof NUMERIC_TYPES)[keyof typeof NUMERIC_TYPES];

/** A code up to this is the width of a text field. */
export const LONGEST_FIELD = 2045;

/** A strL field holds a reference to text that is stored after the data. */
export const STRL = { code: 32768, size: 8 } as const;

/** Formats 120 and 121 are 118 and 119 with this type too: a view of another frame's variable, with no values. */
export const ALIAS_CODE = 65525;

/** The bytes that each format gives to counts, names, display formats, variable labels and a strL's variable. */
export function fieldSizes(release: number): Record<"count" | "name" | "format" | "label" | "strlVariable", number> {
  const isWide = release === 119 || release === 121;
  return {
    count: isWide ? 4 : 2,
    name: release >= 118 ? 129 : 33,
    format: release >= 118 ? 57 : release <= 113 ? 12 : 49,
    label: release >= 118 ? 321 : 81,
    strlVariable: release === 117 ? 4 : isWide ? 3 : 2,
  };
}
