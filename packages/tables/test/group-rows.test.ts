import { Random, tabulate } from "@certeq/numeric";
import { expect, test } from "vitest";
import { groupRows } from "../src/table.ts";

const ROWS = 300;

/** So many cells that the codes of a few columns no longer fit in one number. */
const columnOf = (codes: number[]) => ({ cells: new Array(100_000), codes: Int32Array.from(codes) });

test.each([
  ["the first columns part all rows", 100_000],
  ["only the last columns part some rows", 2],
])("rows are grouped as their joined codes are, where %s", (_, firstValues) => {
  const random = new Random(1, "groups");
  const codes = tabulate(8, (column) => tabulate(ROWS, () => 99_999 - random.integer(column < 3 ? firstValues : 2)));
  const rows = Int32Array.from(random.shuffled(tabulate(ROWS, (row) => row)));
  const keys = Array.from(rows, (row) => codes.map((own) => own[row]).join());
  const distinct = [...new Set(keys)];

  const { groups, firsts } = groupRows(codes.map(columnOf), rows);
  expect([...groups]).toEqual(keys.map((key) => distinct.indexOf(key)));
  expect(firsts).toEqual(distinct.map((key) => rows[keys.indexOf(key)]));
  expect(distinct.length === ROWS).toBe(firstValues > 2);
});
