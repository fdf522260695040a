import type { CoefficientRow, MleResult, TermTest } from "@certeq/mle/internal";
import { isDetermined, type Marks } from "@certeq/model/internal";
import { intervalColumns } from "../effects/tables.ts";
import type { TableContent } from "../format.ts";
import { withNotes } from "../marked.ts";
import { probabilityCell } from "../print/numbers.ts";
import { symbolCell } from "../symbols.ts";

type Regressed = Pick<MleResult, "regression" | "effects" | "level"> & { readonly checks?: Marks };

/** Empty without covariates, where the pooled estimates say the same. */
export const coefficientTable = ({ regression, effects, level, checks }: Regressed): TableContent<CoefficientRow> =>
  withNotes<CoefficientRow>(
    {
      rows: effects.length > 0 ? regression.coefficients : [],
      columns: [
        ["Working scale of", (row) => symbolCell(row.parameter)],
        ["Term", (row) => row.term],
        ["Coefficient", (row) => row.estimate],
        [{ value: "se", label: "SE" }, (row) => row.se],
        ...intervalColumns(level),
        ["p", (row) => probabilityCell(row.p)],
      ],
    },
    (row) => isDetermined(checks, row.parameter),
  );

export const termTestTable = ({ regression }: Regressed): TableContent<TermTest> => ({
  rows: regression.tests,
  columns: [
    ["Joint test of", (row) => row.term],
    ["Wald", (row) => row.wald],
    ["df", (row) => row.df],
    ["p", (row) => probabilityCell(row.p)],
  ],
});
