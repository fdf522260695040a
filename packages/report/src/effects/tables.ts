// Effects, groups and derived quantities as tables, for a fit and for maximum likelihood alike.

import type { EffectEstimates, EffectRow, GroupRow, IntervalEstimate } from "@certeq/model/internal";
import { formatLevel, type Labelled, type TableContent } from "../format.ts";
import { NOT_DETERMINED, withNotes } from "../marked.ts";
import { probabilityCell } from "../print/numbers.ts";
import { symbolCell } from "../symbols.ts";
import { groupLabels } from "./groups.ts";

/** The ends of a central interval, headed as in "5%" and "95%". */
export const intervalColumns = (level: number): TableContent<Pick<IntervalEstimate, "low" | "high">>["columns"] => [
  [formatLevel((1 - level) / 2), ({ low }) => low],
  [formatLevel((1 + level) / 2), ({ high }) => high],
];

export function effectTable({ effects, level }: EffectEstimates): TableContent<EffectRow> {
  const isBayesian = effects.some((row) => "p_rise" in row);
  const table: TableContent<EffectRow> = {
    rows: effects,
    columns: [
      ["Term", (row) => row.term],
      ["Changes", (row) => symbolCell(row.quantity)],
      ["On average by", (row) => row.estimate],
      ...intervalColumns(level),
      [isBayesian ? "P(rise)" : "p", (row) => probabilityCell(row.p_rise ?? row.p)],
    ],
  };
  return withNotes(table, (row) => row.determined !== false);
}

function headingOf(name: string, { determined }: GroupRow): Labelled {
  const mark = determined === false ? ` (${NOT_DETERMINED})` : "";
  return { value: name + mark, label: symbolCell(name).label + mark };
}

/** One row a group, and one column a quantity. Empty without groups. */
export function groupTable(estimates: EffectEstimates): TableContent<GroupRow[]> {
  const { groups, quantities } = estimates;
  const rows = groupLabels(estimates).map((label) => groups.filter(({ group }) => group === label));
  return {
    rows,
    columns: [
      ["Group", ([{ group }]) => group],
      ["Subjects", ([{ subjects }]) => subjects],
      ...quantities.map(({ name }, q) => [headingOf(name, groups[q]), (own: GroupRow[]) => own[q].estimate] as const),
    ],
  };
}

/** The derived quantities, averaged over the whole study. */
export function derivedTable({
  groups,
  quantities,
  level,
}: EffectEstimates): TableContent<GroupRow & { meaning: string }> {
  const table: ReturnType<typeof derivedTable> = {
    rows: quantities.flatMap(({ derived, meaning }, q) => (derived ? [{ ...groups[q], meaning }] : [])),
    columns: [
      ["Derived", (row) => symbolCell(row.quantity)],
      ["Average", (row) => row.estimate],
      ...intervalColumns(level),
      ["Meaning", (row) => row.meaning],
    ],
  };
  return withNotes(table, (row) => row.determined !== false);
}

/** Says so if some estimate could not be computed. */
export function describeUndefined({ groups }: EffectEstimates): string[] {
  const names = new Set(groups.flatMap(({ quantity, estimate }) => (Number.isFinite(estimate) ? [] : quantity)));
  return names.size === 0
    ? []
    : [`Some estimates of ${[...names].join(", ")} are left empty, since some preferences give them no finite value.`];
}
