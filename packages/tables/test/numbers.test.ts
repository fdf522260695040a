import fc from "fast-check";
import { expect, test } from "vitest";
import { shortFloat32 } from "../src/float32.ts";
import { readBattery } from "../src/index.ts";
import { parseNumber } from "../src/numbers.ts";
import { file, lines, refusal } from "./support.ts";

test.each([
  [".5", 0.5],
  ["7%", 0.07],
  ["12.5 %", 0.125],
  ["1/8", 0.125],
  ["½", 0.5],
  ["$1,250.50", 1250.5],
  ["-€20", -20],
  ["£ -20", -20],
  ["20 kr.", 20],
  ["CHF 1'250", 1250],
  ["1\u202f250", 1250],
  ["1,00,000", 100000],
  ["−3", -3],
  ["($12)", -12],
  ["12-", -12],
  ["+4", 4],
  ["1.5E-3", 0.0015],
  ["１２", 12],
  ["-0", 0],
])("%s is %d", (text, value) => expect(parseNumber(text, "point")).toBe(value));

test.each([
  "",
  ".",
  "1/0",
  "1½",
  "1 1/2",
  "0x10",
  "Infinity",
  "1e999",
  "1,5",
  "1-2",
  "--1",
  "about 3",
  "$",
  "2020-01-02",
])("%j is no number with a decimal point", (text) => expect(parseNumber(text, "point")).toBeNaN());

test("every number reads back from its own text, with either mark", () => {
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (x) => {
    expect(parseNumber(String(x), "point")).toBe(x + 0);
    expect(parseNumber(String(x).replace(".", ","), "comma")).toBe(x + 0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a single-precision value is shortened without being changed", () => {
  expect(shortFloat32(Math.fround(0.1))).toBe(0.1);
  const property = fc.property(fc.float({ noNaN: true }), (x) => Math.fround(shortFloat32(x)) === x);
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

const battery = (p: string, prize: string) =>
  file(lines("prob1L;prob2L;prize1L;prize2L;prob1R;prize1R", `${p};${p};0;${prize};1;1`));
const prize = async (path: string, options = {}) => (await readBattery(path, options))[0].left[1][0];

test("1.250 is settled by the decimal mark that the rest of the table shows", async () => {
  expect(await prize(battery("0,5", "1.250"))).toBe(1250);
  expect(await prize(battery("0.5", "1.250"))).toBe(1.25);
  expect(await prize(battery("0.5", "1,250"))).toBe(1250);
});

test("1.250 with no other sign is refused until the mark is given", async () => {
  expect(await refusal(prize(battery("50%", "1.250")))).toMatch(/"1.250" could be 1.25 or 1250. Give `decimal/);
  expect(await prize(battery("50%", "1.250"), { decimal: "comma" })).toBe(1250);
});
