import { isPopulationVariable, type Parameter, type Posterior } from "@certeq/model/internal";
import type { ColumnSummary, SummaryRow } from "@certeq/sampler/internal";
import type { Cell } from "../format.ts";

export type Summarised = Posterior & { readonly summary: readonly SummaryRow[] };

/** Finds a variable's row of the summary. */
export function rowFinder({ summary }: Summarised): (variable: string) => SummaryRow {
  const rows = new Map(summary.map((row) => [row.variable, row]));
  return (variable) => {
    const row = rows.get(variable);
    if (!row) throw new Error(`The fit's summary has no ${variable}.`);
    return row;
  };
}

/** The variables that describe the population, as against single subjects. */
export function populationRows({ summary }: Summarised): SummaryRow[] {
  return summary.filter(({ variable }) => isPopulationVariable(variable));
}

const MEANING: Readonly<Record<string, string>> = {
  a: "absolute risk aversion",
  eta: "pessimism",
  phi: "sensitivity to probability",
  rho: "probability that keeps its weight",
  gamma: "curvature of weighting",
  delta: "optimism",
  // Weights on this side go to the worst outcomes first.
  eta_loss: "optimism",
  delta_loss: "pessimism",
  loss_aversion: "loss aversion",
  mu: "noise",
  lambda: "precision",
  tremble: "share of random choices",
};

/** What a parameter is, in a few words. */
export function meaningOf({ name, symbol, transform, role }: Parameter): string {
  const curvature = transform === "log" ? "power of utility" : "relative risk aversion";
  return `${symbol === "r" ? curvature : (MEANING[name] ?? MEANING[symbol] ?? role)}${name === symbol ? "" : " in losses"}`;
}

export function axisLabel(parameter: Parameter): string {
  const { name, symbol } = parameter;
  if (name !== symbol) return `${name} (${symbol} in losses)`;
  return name === "loss_aversion" ? "Loss aversion" : `${name} (${meaningOf(parameter)})`;
}

/** The value of a subject who maximises expected money, where there is one. */
export function neutralValue({ role, transform, neutral }: Parameter): number | undefined {
  if (role === "utility") return transform === "log" ? 1 : 0;
  return role === "loss aversion" ? 1 : neutral;
}

/** R-hat needs more decimals than a table gives numbers, and a sample size needs none. */
export function diagnosticCell(row: SummaryRow, statistic: keyof ColumnSummary): Cell {
  const value = row[statistic];
  if (statistic === "rhat" && Number.isFinite(value)) return value.toFixed(3);
  return statistic.startsWith("ess") ? Math.floor(value) : value;
}
