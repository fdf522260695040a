import { type Fit, RHAT_LIMIT, type SummaryRow, unconverged } from "@certeq/sampler/internal";
import { countOf } from "../format.ts";

/** A diagnostic that could not be computed counts as the worst. */
const leastEss = ({ ess_bulk, ess_tail }: SummaryRow): number => Math.min(ess_bulk, ess_tail) || 0;

/** The slowest first. */
export const byEss = (summary: readonly SummaryRow[]): SummaryRow[] =>
  summary.toSorted((a, b) => leastEss(a) - leastEss(b));

/** The worst R-hat and effective sample size, in a sentence. */
export function describeMixing(summary: readonly SummaryRow[]): string {
  const unknown = summary.filter(({ rhat }) => Number.isNaN(rhat));
  if (unknown.length > 0) {
    return `R-hat cannot be computed for ${countOf(unknown.length, "variable")}, such as ${unknown[0].variable}: the draws are too few, or not finite.`;
  }
  const [slowest] = byEss(summary);
  const highest = summary.reduce((worst, row) => (row.rhat > worst.rhat ? row : worst));
  return `Over ${countOf(summary.length, "variable")}, the largest R-hat is ${highest.rhat.toFixed(4)} (${highest.variable}) and the smallest effective sample size is ${Math.floor(leastEss(slowest))} (${slowest.variable}).`;
}

/** The verdict, then the evidence and any remedy. */
export function describeConvergence({ converged, summary, sampling }: Fit): string[] {
  if (converged) return ["Converged.", describeMixing(summary)];
  const failing = unconverged(summary, sampling.ess);
  const worst = failing.slice(0, 5).map(({ variable }) => variable);
  return [
    "Not converged: do not rely on these results.",
    describeMixing(summary),
    `After ${countOf(sampling.iterations, "iteration")} a chain, ${failing.length} of them missed R-hat below ${RHAT_LIMIT} or an effective sample size of ${sampling.ess}. The worst: ${worst.join(", ")}.`,
    "Sample for longer (--draws or --max-draws), or ask less of the data: --share or --fix a parameter, or give a tighter --prior.",
  ];
}
