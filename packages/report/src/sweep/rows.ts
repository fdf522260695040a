import type { SweepRow } from "@certeq/studies/internal";

export type { SweepRow };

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
