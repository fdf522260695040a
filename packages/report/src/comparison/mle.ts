import type { MleComparisonRow } from "@certeq/mle/internal";
import { countOf, type TableContent } from "../format.ts";
import { notice, page, paragraph, table } from "../page/index.ts";

interface MleComparison {
  readonly rows: readonly MleComparisonRow[];
  readonly counts: { readonly subjects: number; readonly choices: number };
  readonly remarks: readonly string[];
}

export const mleComparisonTable = ({ rows }: MleComparison): TableContent<MleComparisonRow> => ({
  rows,
  columns: [
    ["Result", (row) => row.fit],
    ["Log-likelihood", (row) => row.log_likelihood.toFixed(2)],
    ["Coefficients", (row) => row.coefficients],
    ["AIC", (row) => row.aic.toFixed(1)],
    ["BIC", (row) => row.bic.toFixed(1)],
    ["Against the first", (row) => row.test],
    ["Statistic", (row) => row.statistic],
    ["df", (row) => row.df],
    ["p", (row) => row.p],
  ],
});

export function describeMleComparison({ rows }: MleComparison): string[] {
  const [best] = rows;
  const byBic = rows.reduce((a, b) => (b.bic < a.bic ? b : a));
  return [
    `${best.fit} has the lowest AIC${byBic === best ? " and BIC" : `, and ${byBic.fit} the lowest BIC`}.`,
    "AIC and BIC take a subject's answers as independent, and so favour larger models. The tests allow for clustering.",
    ...rows.flatMap(({ fit, note }) => (note ? `There is no test of ${fit}: ${note}.` : [])),
  ];
}

export function mleComparisonReport(comparison: MleComparison): string {
  const { rows, counts, remarks } = comparison;
  const [finding, ...rest] = describeMleComparison(comparison);
  return page({
    title: "Comparison of models",
    subtitle: `${countOf(rows.length, "pooled estimate")} from ${countOf(counts.choices, "choice")} by ${countOf(counts.subjects, "subject")}`,
    opening: [remarks.map((text) => notice("warning", "Take care.", text)), notice("good", finding)],
    sections: [
      {
        heading: "Ranking",
        content: [
          table({ name: "comparison", caption: "The estimates, in order of AIC.", ...mleComparisonTable(comparison) }),
          paragraph(rest.join(" ")),
        ],
      },
    ],
    methods: [
      "Where one model is the other with some coefficients held, they are compared by the likelihood ratio, with the Rao-Scott correction for clustering: of the first order in the statistic, and of the second in the p-value.",
      "Others are compared by the two-step test of Vuong (1989), with each cluster as one observation. Its p-value is the larger of two: that the models make the same predictions, and that they are equally close to the truth.",
    ],
  });
}
