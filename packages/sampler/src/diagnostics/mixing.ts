// R-hat and the effective sample size of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), given half chains.
import { variance } from "@certeq/numeric/internal";
import type { Segments } from "./autocovariance.ts";

function variances({ length, means, autocovariance }: Segments): { within: number; overall: number } {
  const between = means.every((mean) => mean === means[0]) ? 0 : variance(means);
  return { within: (autocovariance(0) * length) / (length - 1), overall: autocovariance(0) + between };
}

/** Infinite if the halves are stuck apart, and 1 if they are all one constant. */
export function rhat(halves: Segments): number {
  const { within, overall } = variances(halves);
  return overall === 0 ? 1 : Math.sqrt(overall / within);
}

/** Sums autocorrelations in pairs for as long as the pairs stay positive, never letting one rise (Geyer 1992). */
export function ess(halves: Segments): number {
  const draws = halves.means.length * halves.length;
  const { within, overall } = variances(halves);
  if (overall === 0) return draws;
  if (Number.isNaN(overall)) return Number.NaN;
  const correlation = (lag: number): number => 1 - (within - halves.autocovariance(lag)) / overall;
  let even = 1;
  let pair = even + correlation(1);
  let ceiling = pair;
  let total = 0;
  for (let lag = 2; lag < halves.length - 2 && pair > 0; lag += 2) {
    ceiling = Math.min(ceiling, pair);
    total += ceiling;
    even = correlation(lag);
    pair = even + correlation(lag + 1);
  }
  const time = 2 * total - 1 + (pair >= 0 ? even : Math.max(even, 0));
  return draws / Math.max(time, 1 / Math.log10(draws));
}
