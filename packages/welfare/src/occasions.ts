// Which preferences judge each decision, when a fit has occasions.
import { type Attribute, nameKey, type Occasions, occasionIds, valueAt } from "@certeq/model/internal";
import { InputError, listed } from "@certeq/task/internal";
import { type Decision, type Decisions, type Fault, throwIfAny } from "./decisions.ts";
import type { PreferenceDraws } from "./preferences.ts";

/** Of the decisions of fitted subjects. */
export interface OccasionCounts {
  /** The columns that tell the fit's occasions apart. */
  readonly columns: readonly string[];
  readonly byOccasion: number;
  readonly byLasting: number;
}

interface OccasionMatch {
  /** The ids of the preferences that a subject's decisions need, and each decision's position among them. */
  readonly bySubject: ReadonlyMap<string, { readonly ids: string[]; readonly valuedBy: number[] }>;
  readonly counts: OccasionCounts;
}

/** All of the fit's columns, or none. */
function occasionColumns({ source, attributes = {} }: Decisions, { columns }: Occasions): Attribute[] {
  const byKey = new Map(Object.entries(attributes).map(([name, attribute]) => [nameKey(name), attribute]));
  const found = columns.flatMap((name) => byKey.get(nameKey(name)) ?? []);
  if (found.length === 0 || found.length === columns.length) return found;
  const absent = columns.filter((name) => !byKey.has(nameKey(name)));
  throw new InputError(
    `${source}: the fit's occasions are told apart by ${columns.join(" and ")}, and there is no column ${absent.join(" or ")}. Add it, or remove the others to judge by lasting preferences.`,
  );
}

export function matchOccasions(
  decisions: Decisions,
  { occasions, subjects }: PreferenceDraws,
): OccasionMatch | undefined {
  if (!occasions) return undefined;
  const columns = occasionColumns(decisions, occasions);
  const keyOf = (sid: string, values: readonly unknown[]): string => JSON.stringify([sid, ...values.map(String)]);
  const idByKey = new Map(
    occasionIds(subjects, { occasions }).map((id, o) => [
      keyOf(subjects[occasions.subject[o]], occasions.values[o]),
      id,
    ]),
  );
  const known = columns.map((_, c) => new Set(occasions.values.map((values) => String(values[c]))));
  const faults: Fault[] = [];
  const idOf = ({ sid, row, line }: Decision): string => {
    const values = columns.map((column) => valueAt(column, row));
    if (values.length === 0 || values.includes(null)) return sid;
    const c = values.findIndex((value, at) => !known[at].has(String(value)));
    if (c >= 0) {
      const problem = `${occasions.columns[c]} is ${JSON.stringify(values[c])}, and the fit has ${listed([...known[c]], 5, JSON.stringify)}`;
      faults.push([line, `${problem}. Use one of those, or leave the cell empty to judge by lasting preferences`]);
    }
    return idByKey.get(keyOf(sid, values)) ?? sid;
  };
  const counts = { columns: occasions.columns, byOccasion: 0, byLasting: 0 };
  const entries = subjects.flatMap((sid) => {
    const each = decisions.bySubject.get(sid)?.map(idOf) ?? [];
    for (const id of each) counts[id === sid ? "byLasting" : "byOccasion"]++;
    const ids = [...new Set(each)];
    return each.length > 0 ? [[sid, { ids, valuedBy: each.map((id) => ids.indexOf(id)) }] as const] : [];
  });
  throwIfAny(decisions.source, faults);
  return { bySubject: new Map(entries), counts };
}
