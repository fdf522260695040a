import { expect, test } from "vitest";
import { recentResults } from "../src/recent.ts";

test("a result is made once for equal keys, and again only after it has been the longest unused", () => {
  const [recent, made] = [recentResults(2), []];
  const ask = (name) => recent({ name }, () => made.push(name));
  expect([..."abacab"].map(ask)).toEqual([1, 2, 1, 3, 1, 4]);
  expect(made).toEqual([..."abcb"]);
});
