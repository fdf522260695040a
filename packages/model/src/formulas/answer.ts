// The probabilities of answers other than a choice between two lotteries.
//
// In a menu and in a price list, answer k has a probability in proportion to e^(s_k), where s_k is the sum of the log
// odds of the first k comparisons. For a menu that sum is (V_k - V_0) / (scale * mu), which gives the multinomial
// logit. For a list it is the log of the product of the rows' probabilities, up to a term that all patterns share.
import { type Expr, ex } from "@certeq/numeric";

const { abs, add, div, exp, ifLess, log, log1p, logNormalCdf, min, mul, neg, square, sub } = ex;

/** With probability `tremble` the subject picks one of the options at random. */
export function withLapses(logProbability: Expr, tremble: Expr, options: Expr): Expr {
  if (tremble === 0) return logProbability;
  return log(add(div(tremble, options), mul(sub(1, tremble), exp(logProbability))));
}

/** A stated certainty equivalent: a value, with any interval reaching from `below` it (0 or less) to `above` it. */
export interface Stated {
  readonly value: Expr;
  readonly below: Expr;
  readonly above: Expr;
}

/** In standard deviations. In a narrower interval the difference of two tails cancels, and a series takes over. */
const NARROW = 0.01;

/** The normal's log density at a value, or the log of its mass in an interval. */
export function logStatedProbability({ value, below, above }: Stated, mean: Expr, sd: Expr): Expr {
  const standard = (offset: Expr): Expr => div(add(sub(value, mean), offset), sd);
  const width = sub(above, below);
  const [middle, half] = [standard(mul(0.5, add(above, below))), div(mul(0.5, width), sd)];
  const narrow = add(
    mul(-0.5, square(middle)),
    neg(log(sd)),
    -0.5 * Math.log(2 * Math.PI),
    mul(square(half), sub(square(middle), 1), 1 / 6),
    ifLess(0, width, log(width), 0),
  );
  // Mirrored into the lower tail, where logNormalCdf is accurate.
  const near = logNormalCdf(ifLess(middle, 0, standard(above), neg(standard(below))));
  const far = logNormalCdf(ifLess(middle, 0, standard(below), neg(standard(above))));
  // The bound always holds, except by rounding far out in the tail.
  const gap = min(sub(far, near), mul(-2, half, abs(middle)));
  return ifLess(mul(half, add(1, abs(middle))), NARROW, narrow, add(near, log1p(neg(exp(gap)))));
}

/**
 * The variance of a stated value, from which its information follows. Knowing only an interval adds Sheppard's
 * correction. One that is wider than the range of prizes is a mere bound, and counts as that wide.
 */
export const statedVariance = ({ below, above }: Stated, sd: Expr, range: Expr): Expr =>
  add(square(sd), mul(square(min(sub(above, below), range)), 1 / 12));
