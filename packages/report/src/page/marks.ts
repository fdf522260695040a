// Marks and panels that several reports use. Many shapes share one path, which keeps large studies' pages light.
import { quantiles, tabulate } from "@certeq/numeric";
import * as Plot from "@observablehq/plot";
import { COLOUR } from "./colours.ts";
import type { Panel } from "./figure.ts";

export interface Interval {
  low: number;
  middle: number;
  high: number;
}

type Point = readonly [x: number, y: number];

const GAP: Point = [Number.NaN, Number.NaN];
/** With more items than this, a panel numbers them instead of naming them. */
const MOST_NAMED = 12;
const LONGEST_NAME = 10;

/** Separate lines, drawn as one path. */
export function lines(curves: readonly (readonly Point[])[], options: Plot.LineOptions): Plot.Markish {
  return Plot.line(
    curves.flatMap((curve) => [...curve, GAP]),
    options,
  );
}

/** A curve with its credible band. */
export function band(points: readonly (Interval & { x: number })[], colour: string = COLOUR.blue): Plot.Markish {
  return [
    Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill: colour, fillOpacity: 0.25 }),
    Plot.line(points, { x: "x", y: "middle", stroke: colour, strokeWidth: 2 }),
  ];
}

export const REFERENCE_LINE = { stroke: COLOUR.black, strokeWidth: 1, strokeDasharray: "5 3" } as const;

/** Counts of the finite values in equal bins over `range`, which by default holds them all. */
export function histogram(
  values: ArrayLike<number>,
  range?: readonly number[],
  colour: string = COLOUR.blue,
): Plot.Markish {
  const finite = new Float64Array(values).filter(Number.isFinite);
  if (finite.length === 0) return [];
  const [least, most] = range ?? quantiles(finite, [0, 1]);
  const [from, to] = most > least ? [least, most] : [least - 0.5, most + 0.5];
  const count = Math.min(30, Math.ceil(2 * Math.cbrt(finite.length)) + 2);
  const width = (to - from) / count;
  const heights = tabulate(count, () => 0);
  for (const value of finite) {
    if (value >= from && value <= to) heights[Math.min(count - 1, Math.floor((value - from) / width))]++;
  }
  const bins = heights.map((y, bin) => ({ x1: from + bin * width, x2: from + (bin + 1) * width, y }));
  return Plot.rect(bins, { x1: "x1", x2: "x2", y1: 0, y2: "y", fill: colour, fillOpacity: 0.7, insetLeft: 0.5 });
}

/** An axis of counts, which has no tick between whole numbers. */
export function countAxis(label: string): Panel["y"] {
  return { label, zero: true, tickFormat: (count: number) => (Number.isInteger(count) ? String(count) : "") };
}

/** Each subject's interval, in order of the estimate. It reads with five subjects or with thousands. */
export function rankedIntervals(
  label: string,
  subjects: readonly (Interval & { sid: string })[],
  options: { log?: boolean; reference?: number } = {},
): Panel {
  const ranked = subjects.filter(({ middle }) => Number.isFinite(middle)).sort((a, b) => a.middle - b.middle);
  const named =
    ranked.length <= MOST_NAMED && ranked.every(({ sid }) => sid.length * ranked.length <= 5 * LONGEST_NAME);
  const thickness = Math.max(0.4, Math.min(2.5, 200 / ranked.length));
  const bars = ranked.map(({ low, high }, at): Point[] => [
    [at + 1, low],
    [at + 1, high],
  ]);
  // A line of no length with round ends is a dot.
  const dots = ranked.map(({ middle }, at): Point[] => [[at + 1, middle]]);
  const names = { ticks: ranked.map((_, at) => at + 1), tickFormat: (rank: number) => ranked[rank - 1].sid };
  return {
    x: {
      domain: [0.5, ranked.length + 0.5],
      ...(named ? { label: "Subject", ...names } : { ...countAxis("Subjects, in order of the estimate"), zero: false }),
    },
    y: { label, grid: true, ...(options.log && { type: "log" }) },
    marks: [
      lines(bars, { stroke: COLOUR.sky, strokeWidth: thickness, strokeLinecap: "butt" }),
      options.reference === undefined ? null : Plot.ruleY([options.reference], REFERENCE_LINE),
      lines(dots, { stroke: COLOUR.blue, strokeWidth: 1.5 + 2 * thickness }),
    ],
  };
}
