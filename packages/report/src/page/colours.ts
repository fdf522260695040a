/** Okabe and Ito's palette, which readers with any common kind of colour blindness can tell apart. */
export const COLOUR = {
  blue: "#0072b2",
  vermilion: "#d55e00",
  green: "#009e73",
  purple: "#cc79a7",
  orange: "#e69f00",
  sky: "#56b4e9",
  black: "#222222",
  grey: "#8a8a8a",
} as const;

const PALETTE = Object.values(COLOUR);

/** The colour of the first, second, ... series of a figure. */
export const seriesColour = (series: number): string => PALETTE[series % PALETTE.length];

const DASHES = [undefined, "9 4", "2 4", "9 4 2 4"];

/** The pattern of each series' line, which tells them apart in print without colour. */
export const seriesDashes = (series: number): string | undefined => DASHES[series % DASHES.length];
