import type { SdPrior } from "@certeq/model/internal";
import { type Expr, ex, type Vector } from "@certeq/numeric/internal";
import { type Coordinates, type Decoded, flatten, logSdSlope, sech } from "./coordinates.ts";
import { type Hierarchy, rolesOf } from "./problem.ts";

const { add, div, log, mul, neg, square, sub } = ex;

const logNormal = (x: Expr, [mean, sd]: readonly [number, number]): Expr =>
  mul(-0.5, square(mul(sub(x, mean), 1 / sd)));

function logSdDensity(sd: Expr, prior: SdPrior): Expr {
  if ("half-normal" in prior) return logNormal(sd, [0, prior["half-normal"]]);
  if ("half-cauchy" in prior) return neg(log(add(1, square(mul(sd, 1 / prior["half-cauchy"])))));
  if ("log-normal" in prior) return sub(logNormal(log(sd), prior["log-normal"]), log(sd));
  const [shape, scale] = prior["inverse-gamma"];
  return sub(mul(-2 * shape - 1, log(sd)), div(scale, square(sd)));
}

/** The coordinates of which an earlier study speaks. */
export const withoutEffects = <T>(coordinates: Coordinates<T>): T[] => flatten({ ...coordinates, effects: [] });

/** The log-density of the coordinates, less a constant. */
export function logPrior(hierarchy: Hierarchy, coordinates: Coordinates<Expr>, population: Decoded): Expr {
  const { prior, earlier, spreads } = hierarchy;
  const { all, varying, shared } = rolesOf(hierarchy);
  const means = (positions: Vector, values: Vector<Expr>): Expr[] =>
    positions.map((k, i) => logNormal(values[i], prior.mean[all[k].name].normal));
  const sds = (own: Vector<Expr>, values: Vector<Expr>): Expr[] =>
    own.map((coordinate, i) => add(logSdDensity(values[i], prior.sd[all[varying[i]].name]), logSdSlope(coordinate)));
  // Under LKJ the partial correlations are independent, each a symmetric beta.
  const lkj = prior.cor === "independent" ? 0 : prior.cor.lkj;
  const normals = coordinates.components.flatMap(({ sd, partial }, c) => [
    ...means(varying, population.components[c].mean),
    ...sds(sd, population.components[c].sd),
    ...partial.flatMap((row) => row.map((x, j) => mul(2 * lkj + varying.length - 2 - j, log(sech(x))))),
  ]);
  const shares = mul(prior.share.dirichlet, add(...population.logComponentShares, ...population.logTypeShares));
  const own = add(
    ...normals,
    shares,
    ...means(shared, population.shared),
    ...sds(coordinates.sdWithin, population.sdWithin),
  );
  const effects = population.effects.flatMap((row, i) =>
    row.map((effect, term) => logNormal(mul(effect, spreads[term]), prior.effect[all[varying[i]].name].normal)),
  );
  if (!earlier) return add(own, ...effects);
  // The earlier posterior is prior times likelihood, so this raises that likelihood alone to the weight.
  const gap = ex.linear.minus(withoutEffects(coordinates), earlier.mean);
  const logEarlier = mul(-0.5, ex.linear.dot(gap, ex.linear.apply(earlier.precision, gap)));
  return add(mul(1 - earlier.weight, own), mul(earlier.weight, logEarlier), ...effects);
}
