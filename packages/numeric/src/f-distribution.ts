/** The beta function at multiples of 1/2, by B(a + 1, b) = B(a, b) a / (a + b). */
function beta(a: number, b: number): number {
  if (a < b) return beta(b, a);
  if (a > 1) return (beta(a - 1, b) * (a - 1)) / (a - 1 + b);
  return b === 1 ? 1 : a === 1 ? 2 : Math.PI;
}

/** The regularised incomplete beta function, by its hypergeometric series on the side where that converges quickly. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let series = 1;
  for (let n = 0, term = 1; term > Number.EPSILON * series; n++) {
    term *= (x * (a + b + n)) / (a + 1 + n);
    series += term;
  }
  return (series * x ** a * (1 - x) ** b) / (a * beta(a, b));
}

/** P(F > x), for whole numbers of degrees of freedom up to a few hundred. */
export function fTail(x: number, numerator: number, denominator: number): number {
  return x <= 0 ? 1 : incompleteBeta(denominator / (denominator + numerator * x), denominator / 2, numerator / 2);
}
