import type { ColumnSummary } from "../diagnostics/summarise-column.ts";

/** From Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). */
export const RHAT_LIMIT = 1.01;

type Mixing = Pick<ColumnSummary, "ess_bulk" | "ess_tail" | "rhat">;

export const hasConverged = ({ rhat, ess_bulk, ess_tail }: Mixing, ess: number): boolean =>
  rhat < RHAT_LIMIT && ess_bulk >= ess && ess_tail >= ess;

/** About how many times longer the chains must be for this variable. R-hat's excess falls as ESS rises. */
export function shortfall({ rhat, ess_bulk, ess_tail }: Mixing, ess: number): number {
  const ratio = Math.max(ess / ess_bulk, ess / ess_tail, (rhat - 1) / (RHAT_LIMIT - 1));
  return Number.isNaN(ratio) ? Infinity : ratio;
}

/** The rows that have not converged, the worst first. */
export function unconverged<Row extends Mixing>(summary: readonly Row[], ess: number): Row[] {
  return summary.filter((row) => !hasConverged(row, ess)).sort((a, b) => shortfall(b, ess) - shortfall(a, ess));
}
