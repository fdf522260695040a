import { type Expr, ex, type Int, type Kernel, Machine, tabulate, VECTOR } from "@certeq/numeric/internal";
import { contextOf, levelOf } from "./formulas/context.ts";
import { utilityRange } from "./formulas/valuation.ts";
import { type Formulas, formulasOf, hasLosses, type Model, parametersOf } from "./model.ts";

/** One column of natural values for each free parameter. */
type Columns = readonly ArrayLike<number>[];

/** For each point, the curve's height at each parameter vector. */
function traceCurve(
  key: unknown,
  model: Model,
  columns: Columns,
  points: readonly number[],
  height: (formulas: Formulas, x: Expr) => Expr,
): Float64Array[] {
  const size = parametersOf(model).length;
  const trace = (k: Kernel, theta: Int, xs: Int, count: Int, out: Int): void => {
    const formulas = formulasOf(model, k.loadAll(theta, size));
    k.loop(
      count,
      [
        [xs, k.floatBytes],
        [out, VECTOR],
      ],
      (x, result) => k.store(result, 0, height(formulas, k.splat(x))),
    );
  };
  const machine = new Machine(["curve", model, key], "double", () => ({ trace }));
  const [theta, xs, out] = [machine.vectors(size), machine.putFloats(points), machine.vectors(points.length)];
  const heights = tabulate(columns[0]?.length ?? 1, (n) => {
    machine.writeLane(
      theta,
      0,
      columns.map((column) => column[n]),
    );
    machine.run.trace(theta, xs, points.length, out);
    return machine.readLane(out, 0, points.length);
  });
  return points.map((_, point) => Float64Array.from(heights, (curve) => curve[point]));
}

/** w(p) at each probability, for each parameter vector. */
export function weightingCurve(
  model: Model,
  columns: Columns,
  probabilities: readonly number[],
  side: "gains" | "losses" = "gains",
): Float64Array[] {
  const s = side === "losses" && hasLosses(model) ? 1 : 0;
  return traceCurve(["weighting", s], model, columns, probabilities, ({ sides }, p) =>
    ex.ifLess(0, p, ex.ifLess(p, 1, sides[s].weight(p), 1), 0),
  );
}

/**
 * Utility at each prize, for each parameter vector. Without losses the prizes are final, and utility runs from 0 at
 * the lowest to 1 at the highest. With losses it is 0 at 0, in units of the utility of a gain of the largest size.
 */
export function utilityCurve(model: Model, columns: Columns, prizes: readonly number[]): Float64Array[] {
  const [lowest, highest] = [Math.min(...prizes), Math.max(...prizes)];
  return traceCurve(["utility", lowest, highest], model, columns, prizes, ({ sides: [gains, losses] }, x) => {
    if (losses) {
      const size = ex.abs(x);
      const utility = ex.ifLess(x, 0, ex.neg(utilityRange(losses, 0, size)), utilityRange(gains, 0, size));
      return ex.div(utility, utilityRange(gains, 0, Math.max(highest, -lowest)));
    }
    const { utility, utilityArguments } = gains;
    const level = levelOf(utility, utilityArguments, contextOf(utility, utilityArguments, lowest, highest), x);
    return ex.ifLess(lowest, x, level, 0);
  });
}
