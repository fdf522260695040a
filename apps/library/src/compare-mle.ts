import { compareEstimates, type MleComparisonRow } from "@certeq/mle/internal";
import { convergenceVerdict, isUnsupported, worstVerdict } from "@certeq/model/internal";
import { mleComparisonReport } from "@certeq/report/internal";
import { toCsv } from "@certeq/tables";
import type { Analysis, Files } from "./analysis.ts";
import { type ComparisonSettings, namesOf } from "./compare.ts";
import { loadMle, type MleSource, type PooledMle } from "./mle-result.ts";

export interface MleComparison extends Analysis<"compare-mle">, Pick<PooledMle, "counts"> {
  /** The best first. */
  readonly rows: readonly MleComparisonRow[];
}

function doubtsAbout(name: string, { checks, pooled }: PooledMle): string[] {
  if (isUnsupported(checks.prediction)) return [`The answers do not support the estimates of ${name}.`];
  return pooled.status === "converged" ? [] : [`${name} did not converge, so its result is unreliable.`];
}

/** Ranks pooled maximum-likelihood estimates of the same choices by AIC, and tests each against the best. */
export async function compareMle(
  results: readonly MleSource[],
  settings: ComparisonSettings = {},
): Promise<MleComparison> {
  const loaded = await Promise.all(results.map(loadMle));
  const names = namesOf(results, settings);
  const rows = compareEstimates(loaded.map((own, at) => ({ ...own, name: names[at] })));
  const verdicts = loaded.flatMap(({ verdict, pooled }) => [
    verdict,
    convergenceVerdict(pooled.status === "converged"),
  ]);
  return {
    analysis: "compare-mle",
    rows,
    counts: loaded[0].counts,
    verdict: worstVerdict(...verdicts),
    remarks: loaded.flatMap((own, at) => doubtsAbout(names[at], own)),
  };
}

const COLUMNS: readonly (keyof MleComparisonRow)[] = [
  "fit",
  "log_likelihood",
  "coefficients",
  "aic",
  "aic_diff",
  "bic",
  "bic_diff",
  "test",
  "statistic",
  "df",
  "p",
  "note",
];

export const mleComparisonFiles = (comparison: MleComparison): Files => ({
  "comparison.csv": toCsv(comparison.rows, COLUMNS),
  "report.html": mleComparisonReport(comparison),
});
