import type { RecoveryRow } from "@certeq/studies/internal";

/** One quantity in one cell of a sweep. */
export interface SweepRow extends RecoveryRow {
  readonly battery: string;
  readonly model: string;
  readonly prior: string;
  readonly choices: number;
  readonly estimator: string;
  /** In each study. Only the hierarchical estimator has studies. */
  readonly subjects?: number;
  /** Simulated subjects, or studies if there are `subjects`. */
  readonly replications: number;
  /** The share of those that converged. */
  readonly converged: number;
}

export const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];

/** In order of first appearance. */
export function groupBy(rows: readonly SweepRow[], keyOf: (row: SweepRow) => string): SweepRow[][] {
  const groups = new Map<string, SweepRow[]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row)) ?? [];
    groups.set(keyOf(row), group);
    group.push(row);
  }
  return [...groups.values()];
}
