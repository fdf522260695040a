// A comparison in words and as a table, for the report and the command's summary.
import type { Comparison, ComparisonRow } from "@certeq/sampler/internal";
import { countOf, formatNumber, type TableContent } from "../format.ts";

export function comparisonVerdict({ fits }: Comparison): string {
  const [best, second] = fits.map(({ row }) => row);
  if (!second) return `${best.fit} has an ELPD of ${formatNumber(best.elpd_loo)}.`;
  const lead = -second.elpd_diff;
  // One subject is one cluster, which gives no standard error.
  const error = Number.isNaN(second.se_diff) ? second.se_diff_unclustered : second.se_diff;
  const margin = `${formatNumber(lead)} in ELPD (standard error ${formatNumber(error)})`;
  // Below about 4, the standard error of a difference is itself unreliable.
  if (lead > Math.max(4, 2 * error)) return `${best.fit} predicts best, ahead of ${second.fit} by ${margin}.`;
  return `${best.fit} and ${second.fit} predict about equally well: the first leads by ${margin}.`;
}

export function paretoWarning({ fits }: Comparison): string | undefined {
  const counts = fits
    .filter(({ row }) => row.high_k > 0)
    .map(({ row }) => `${countOf(row.high_k, "choice")} in ${row.fit}`);
  if (counts.length === 0) return undefined;
  return `Pareto k is high for ${counts.join(", ")}. Their scores may be too good, which matters if the fits are close.`;
}

export function comparisonTable({ fits }: Comparison): TableContent<ComparisonRow> {
  const names = ["fit", "elpd_loo", "se", "elpd_diff", "se_diff", "p_loo", "elpd_waic", "high_k"] as const;
  return { rows: fits.map(({ row }) => row), columns: names.map((name) => [name, (row) => row[name]]) };
}
