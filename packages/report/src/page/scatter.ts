import { quantiles } from "@certeq/numeric";
import * as Plot from "@observablehq/plot";
import { COLOUR } from "./colours.ts";
import type { Panel } from "./figure.ts";
import { lines, REFERENCE_LINE } from "./marks.ts";

export interface Scatter {
  title: string;
  x: string;
  y: string;
  points: readonly (readonly [x: number, y: number])[];
  log?: boolean;
}

/** Two measures of the same thing on equal axes, with the line on which they agree. */
export function agreementPanel({ title, x, y, points, log }: Scatter): Panel {
  const finite = points.filter((point) => point.every(Number.isFinite));
  const [least, most] = finite.length > 0 ? quantiles(finite.flat(), [0, 1]) : [1, 2];
  const domain = most > least ? [least, most] : [least - Math.abs(least) / 2 || -1, most + Math.abs(most) / 2 || 1];
  const scale = { domain, inset: 6, ...(log && { type: "log" as const, tickFormat: "~g" }) };
  return {
    title,
    x: { label: x, ...scale },
    y: { label: y, ...scale },
    marks: [
      Plot.line(
        domain.map((end) => [end, end]),
        REFERENCE_LINE,
      ),
      // A line of no length with round ends is a dot.
      lines(
        finite.map((point) => [point]),
        { stroke: COLOUR.blue, strokeOpacity: 0.65, strokeWidth: finite.length > 500 ? 3 : 5.5 },
      ),
    ],
  };
}
