import { isUnsupported } from "@certeq/model/internal";
import { divergencesMatter, type Fit, RHAT_LIMIT, type SummaryRow, unconverged } from "@certeq/sampler/internal";
import { countOf, formatPercent } from "../format.ts";
import { type Finding, sharedFindings } from "../verdict.ts";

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

function convergenceFinding({ converged, summary, sampling }: Fit): Finding {
  const mixing = describeMixing(summary);
  const headline = "Not converged: do not rely on these results.";
  const askLess = "ask less of the data, with `shared` or `fixed` parameters or a tighter `prior`";
  if (!converged) {
    const failing = unconverged(summary, sampling.ess);
    const worst = failing.slice(0, 5).map(({ variable }) => variable);
    const details = [
      mixing,
      `After ${countOf(sampling.iterations, "iteration")} a chain, ${failing.length} of them missed R-hat below ${RHAT_LIMIT} or an effective sample size of ${sampling.ess}. The worst: ${worst.join(", ")}.`,
      `Sample for longer (\`draws\` or \`maxDraws\`), or ${askLess}.`,
    ];
    return { tone: "warning", headline, details };
  }
  if (!divergencesMatter(sampling)) return { tone: "good", headline: "Converged.", details: [mixing] };
  const details = [
    `In ${formatPercent(Number(sampling.allDivergentShare))} of the iterations every update of the population diverged, so the chains may have missed part of the posterior.`,
    `Give a longer \`warmup\`, or ${askLess}.`,
  ];
  return { tone: "warning", headline, details };
}

/** The whole verdict. What sets the exit status comes first. */
export function fitFindings(fit: Fit): Finding[] {
  const [prediction, ...rest] = sharedFindings(fit, "subjects.csv");
  const convergence = convergenceFinding(fit);
  const { verdict, converged } = fit.checks;
  if (verdict === "sound" || isUnsupported(fit.checks.prediction)) return [prediction, ...rest, convergence];
  const others = prediction.tone === "good" ? rest : [...rest, prediction];
  return converged ? [...others, convergence] : [convergence, ...others];
}
