// Simulated subjects' groups.
import { Random, sum, tabulate } from "@certeq/numeric/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import type { Covariates } from "../choices.ts";

export type Value = number | string;

/** A column's values in equal shares, each value's share, or the `mean` and `sd` of a normal number. */
export type Group = readonly Value[] | Readonly<Record<string, number>>;

const MOST_COMBINATIONS = 1000;

const category = z.string().regex(/^\p{L}[^:=,*]*$/u, "begin with a letter, and leave out : = , and *");
export const valuesSchema = z
  .union([z.array(z.number()), z.array(category)], "write a list of numbers or of words")
  .refine((own) => own.length > 1 && new Set<Value>(own).size === own.length, "give two or more different values");

export function crossed<Item>(lists: readonly (readonly Item[])[], what: string): Item[][] {
  if (lists.reduce((count, list) => count * list.length, 1) > MOST_COMBINATIONS) {
    throw new InputError(`${what} make more than ${MOST_COMBINATIONS} combinations. Use fewer columns or values.`);
  }
  return lists.reduce((all: Item[][], list) => all.flatMap((own) => list.map((item) => [...own, item])), [[]]);
}

const isNormal = (group: Group): group is { mean: number; sd: number } =>
  Object.keys(group).sort().join() === "mean,sd";

function sharesOf(group: Group, what: string): { value: Value; share: number }[] {
  if (Array.isArray(group)) return group.map((value) => ({ value, share: 1 / group.length }));
  const entries = Object.entries(group as Record<string, number>);
  if (entries.some(([, share]) => share <= 0) || Math.abs(sum(entries.map(([, share]) => share)) - 1) > 0.011) {
    throw new InputError(`${what}: the shares must be above 0 and sum to 1.`);
  }
  const keys = entries.map(([key]) => key);
  const own = parseInput(
    valuesSchema,
    keys.every((key) => key !== "" && Number.isFinite(Number(key))) ? keys.map(Number) : keys,
    what,
  );
  return entries.map(([, share], k) => ({ value: own[k], share }));
}

/** Each subject joins the combination of groups that is furthest short of its share, so groups are balanced and crossed. */
export function assignGroups(
  groups: Readonly<Record<string, Group>>,
  subjects: number,
  seed: number,
  source: string,
): Covariates {
  const listed = Object.keys(groups).filter((name) => !isNormal(groups[name]));
  const cells = crossed(
    listed.map((name) => sharesOf(groups[name], `${source}, groups.${name}`)),
    `${source}: the groups`,
  );
  const shares = cells.map((cell) => cell.reduce((product, { share }) => product * share, 1));
  const counts = cells.map(() => 0);
  const members = tabulate(subjects, () => {
    const claims = shares.map((share, c) => share / (counts[c] + 0.5));
    const cell = claims.indexOf(Math.max(...claims));
    counts[cell]++;
    return cells[cell];
  });
  const columnOf = (name: string, group: Group): Value[] => {
    if (!isNormal(group)) return members.map((cell) => cell[listed.indexOf(name)].value);
    if (!(group.sd > 0)) throw new InputError(`${source}, groups.${name}: sd must be above 0.`);
    const random = new Random(seed, "covariate", name);
    return members.map(() => Number((group.mean + group.sd * random.normal()).toPrecision(6)));
  };
  return Object.fromEntries(Object.entries(groups).map(([name, group]) => [name, columnOf(name, group)]));
}
