import type { Evaluation } from "@certeq/design";
import { type Cell, formatPercent, type TableContent } from "../format.ts";
import { type Html, table } from "../page/index.ts";
import { symbolCell } from "../symbols.ts";
import { byBattery } from "./criteria.ts";

export const TEST_NAMES = { lr: "Likelihood ratio", wald: "Wald" } as const;

/** The column of a figure, and that of its Monte Carlo error. */
function withError<Name extends string>(
  heading: string,
  name: Name,
): [string, (row: Record<Name | `${Name}_mcse`, number>) => Cell][] {
  return [
    [heading, (row) => row[name]],
    ["±", (row) => row[`${name}_mcse`]],
  ];
}

const BATTERY = ["Battery", ({ battery }: { battery: string }): string => battery] as const;
const PLUS_MINUS = "Each ± is a Monte Carlo standard error.";

/** Median absolute errors, with one row a battery. */
export function recoveryTable({ errors, outcomes }: Evaluation): TableContent<string> {
  const { rows, columns } = byBattery(
    errors,
    ({ quantity }) => quantity,
    (row) => row.median_abs_error,
  );
  const outcomeOf = (battery: string): Evaluation["outcomes"][number] => outcomes[rows.indexOf(battery)];
  return {
    rows,
    columns: [
      columns[0],
      ["Questions", (battery) => outcomeOf(battery).pairs],
      ...columns.slice(1).map(([heading, cell]) => [symbolCell(String(heading)), cell] as const),
      ["On a boundary", (battery) => formatPercent(outcomeOf(battery).boundary)],
    ],
  };
}

export function biasTable({ errors }: Evaluation): Html {
  return table({
    name: "asymptotic-and-bias",
    caption: `The median absolute error that large-sample theory predicts, which assumes no bias, beside the simulated error and bias. ${PLUS_MINUS}`,
    rows: errors,
    columns: [
      BATTERY,
      ["Quantity", (row) => symbolCell(row.quantity)],
      ...withError("Asymptotic", "asymptotic_error"),
      ...withError("Simulated", "median_abs_error"),
      ...withError("Median bias", "median_bias"),
      ...withError("Mean bias", "bias"),
    ],
  });
}

export function coverageTable({ errors, alpha }: Evaluation): Html {
  return table({
    name: "rmse-and-coverage",
    caption: `Root mean squared error, which a few runaway estimates can swamp, and the coverage of ${formatPercent(1 - alpha)} intervals. An estimate that did not converge has no interval, and counts as a miss. ${PLUS_MINUS}`,
    rows: errors,
    columns: [
      BATTERY,
      ["Quantity", (row) => symbolCell(row.quantity)],
      ...withError("RMSE", "rmse"),
      ...withError("Coverage", "coverage"),
      ...withError("If converged", "coverage_converged"),
    ],
  });
}

export function outcomeTable({ outcomes }: Evaluation): Html {
  return table({
    name: "outcomes",
    caption: `How the estimates ended: at a smooth peak, on a boundary of the parameters, or on a flat likelihood. All count in every figure. ${PLUS_MINUS}`,
    rows: outcomes,
    columns: [
      BATTERY,
      ...withError("Converged", "converged"),
      ...withError("Boundary", "boundary"),
      ...withError("Unidentified", "unidentified"),
    ],
  });
}

export function predictionTable({ predictions }: Evaluation, target: string): Html {
  return table({
    name: "elpd",
    caption: `Predicting the choices in ${target}: the expected log predictive density of one choice (higher is better), and its loss against the true parameters (lower is better). The trimmed mean leaves out 5% at each end. ${PLUS_MINUS}`,
    rows: predictions.toSorted((a, b) => Number(b.quantity === "elpd") - Number(a.quantity === "elpd")),
    columns: [
      BATTERY,
      ["Quantity", ({ quantity }) => (quantity === "elpd" ? "ELPD" : "Loss")],
      ...withError("Median", "median"),
      ...withError("Trimmed mean", "trimmed_mean"),
      ...withError("Mean", "mean"),
    ],
  });
}

export function testTable({ tests, alpha }: Evaluation): Html {
  return table({
    name: "tests",
    caption: `Tests of expected utility at the nominal ${formatPercent(alpha)} level. Size is the share of expected-utility subjects rejected, and power that of the whole population, both at the chi-square critical value. Where the size is above the nominal level, that power flatters the battery. Adjusted power uses the critical value that gives the nominal size, and is the better guide to a test by bootstrap. ${PLUS_MINUS}`,
    rows: tests,
    columns: [
      BATTERY,
      ["Test", ({ test }) => TEST_NAMES[test]],
      ...withError("Size", "size"),
      ...withError("Power", "power"),
      ...withError("Adjusted power", "adjusted_power"),
    ],
  });
}
