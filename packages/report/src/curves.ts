import { hasLosses, type Model, prizesIn, type Question, utilityCurve, weightingCurve } from "@certeq/model/internal";
import { quantiles, tabulate } from "@certeq/numeric";
import * as Plot from "@observablehq/plot";
import { band, COLOUR, type LegendEntry, lines, type Panel, REFERENCE_LINE } from "./page/index.ts";

/** One column of natural values for each free parameter. */
type Columns = readonly ArrayLike<number>[];

export interface CurveSeries {
  columns: Columns;
  colour?: string;
  dashes?: string;
  /** The share of the vectors' curves that the band holds. Default 0.9. */
  level?: number;
  /** "band" (default) shows the median of the vectors' curves in a band; "each" draws them all, faintly. */
  show?: "band" | "each";
}

export const RISK_NEUTRAL: LegendEntry = { label: "Risk neutral", colour: COLOUR.black, mark: "dashed" };

/** A few extreme curves for losses would otherwise flatten the rest. */
const LOWEST_UTILITY = -5;
const POINTS = 41;
/** Denser toward the ends, where curves bend most. */
const SHARES = tabulate(POINTS, (at) => (1 - Math.cos((Math.PI * at) / (POINTS - 1))) / 2);

function prizeGrid(model: Model, questions: readonly Question[]): number[] {
  let [lowest, highest] = hasLosses(model) ? [0, 0] : [Infinity, -Infinity];
  for (const question of questions) {
    for (const prize of prizesIn(question)) {
      const shown = hasLosses(model) ? prize : prize + (question.endowment ?? 0);
      [lowest, highest] = [Math.min(lowest, shown), Math.max(highest, shown)];
    }
  }
  const between = (from: number, to: number): number[] => SHARES.map((share) => from + share * (to - from));
  return hasLosses(model) ? [...between(lowest, 0), ...between(0, highest)] : between(lowest, highest);
}

function marksOf(
  xs: readonly number[],
  heights: Float64Array[],
  { colour = COLOUR.blue, dashes, level = 0.9, show }: CurveSeries,
): Plot.Markish {
  if (show === "each") {
    const curves = Array.from(heights[0], (_, n) =>
      xs.map((x, at) => [x, heights[at][n] < LOWEST_UTILITY ? Number.NaN : heights[at][n]] as const),
    );
    return lines(curves, { stroke: colour, strokeWidth: 0.6, strokeOpacity: 0.45 });
  }
  const points = xs.map((x, at) => {
    const [low, middle, high] = quantiles(heights[at], [(1 - level) / 2, 0.5, (1 + level) / 2]);
    return {
      x,
      low: Math.max(low, LOWEST_UTILITY),
      middle: middle < LOWEST_UTILITY ? Number.NaN : middle,
      high: Math.max(high, LOWEST_UTILITY),
    };
  });
  return band(points, colour, dashes);
}

/** Utility over the prizes of these questions, then probability weighting if the model has any. Later series lie on top. */
export function curvePanels(model: Model, questions: readonly Question[], series: readonly CurveSeries[]): Panel[] {
  const prizes = prizeGrid(model, questions);
  const ends = [prizes[0], prizes[prizes.length - 1]];
  const neutral = ends.map((x, end) => [x, hasLosses(model) ? x / Math.max(-ends[0], ends[1]) : end]);
  const utilities = series.map(({ columns }) => utilityCurve(model, columns, prizes));
  const utility: Panel = {
    title: "Utility",
    x: { label: hasLosses(model) ? "Gain or loss (money)" : "Final prize (money)" },
    y: {
      label: hasLosses(model) ? "Utility (1 for the largest sum)" : "Utility (0 to 1)",
    },
    marks: [...series.map((own, at) => marksOf(prizes, utilities[at], own)), Plot.line(neutral, REFERENCE_LINE)],
  };
  const sides = model.separate.includes("weighting") ? (["gains", "losses"] as const) : (["gains"] as const);
  const weighting = sides.map(
    (side): Panel => ({
      title: sides.length > 1 ? `Weighting of ${side}` : "Probability weighting",
      x: { label: "Probability p" },
      y: { label: "Weight w(p)" },
      marks: [
        ...series.map((own) => marksOf(SHARES, weightingCurve(model, own.columns, SHARES, side), own)),
        Plot.line([0, 1], { x: Plot.identity, y: Plot.identity, ...REFERENCE_LINE }),
      ],
    }),
  );
  return model.weighting === "none" ? [utility] : [utility, ...weighting];
}
