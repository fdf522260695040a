import { normalCdf } from "./normal.ts";

/** P(X > x) for a chi-square variable with a small whole number of degrees of freedom. */
export function chiSquareTail(x: number, degrees: number): number {
  if (x <= 0 || x === Infinity) return Number(x <= 0);
  const odd = degrees % 2;
  let tail = odd ? 2 * normalCdf(-Math.sqrt(x)) : 0;
  // Each two further degrees add one term of the incomplete gamma function's series.
  let term = Math.exp(-x / 2) * (odd ? Math.sqrt((2 * x) / Math.PI) : 1);
  for (let reached = odd + 2; reached <= degrees; reached += 2) {
    tail += term;
    term *= x / reached;
  }
  return Math.min(1, tail);
}
