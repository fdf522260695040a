import { DEFAULT_LEVEL, type Reliability, reliabilitiesOf, type Summarised } from "@certeq/sampler/internal";
import { intervalColumns } from "../effects/tables.ts";
import type { TableContent } from "../format.ts";
import { withNotes } from "../marked.ts";
import { symbolCell } from "../symbols.ts";

/** It has no rows unless the fit has occasions. */
export function reliabilityTable(fit: Summarised): TableContent<Reliability> {
  const columns: TableContent<Reliability>["columns"] = [
    ["Component", (row) => String(row.component)],
    ["Parameter", (row) => symbolCell(row.parameter)],
    ["Sd between subjects", (row) => row.sd],
    ["Sd within", (row) => row.sdWithin],
    ["Reliability", (row) => row.reliability],
    ...intervalColumns(fit.level ?? DEFAULT_LEVEL),
  ];
  const table = { rows: reliabilitiesOf(fit), columns: columns.slice(fit.structure.components > 1 ? 0 : 1) };
  return withNotes(table, (row) => row.determined);
}
