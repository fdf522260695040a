import { readdirSync, readFileSync } from "node:fs";
import { InputError } from "@certeq/task";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDta } from "../src/stata/read.ts";
import { toDta } from "../src/stata/write.ts";
import { brief, cellsOf, file, fixture, refusal } from "./support.ts";

const names = readdirSync(fixture("")).filter((name) => /^(pandas|readstat)-/.test(name));
const note = "long ".repeat(40).trim();

test.each(names)("%s holds the values and labels that were put in it", async (name) => {
  const gap = name.startsWith("readstat") ? ".a" : ".";
  expect(await cellsOf(fixture(name))).toEqual({
    who: ["007", "Zoë", "=1+1", "007"],
    side: [1, 2, -1, 100],
    small: [-32767, 0, 32740, 5],
    large: [-2147483647, 0, 2147483620, 5],
    chance: [0.1, 0.875, ".", 0.33333334],
    prize: [-1250.5, 1e300, gap, 0.1],
    note: [note, null, "é", note],
  });
  const { columns } = readDta(name, readFileSync(fixture(name)));
  expect(Object.fromEntries(columns[1].labels)).toEqual({ 1: "Option A", 2: "Café", "-1": "Don't care" });
  expect(columns[5].labels?.get(".a")).toBe(gap === ".a" ? "Refused" : undefined);
});

test("encoded ids are read as their labels, and encoded prizes are refused", async () => {
  const read = (prize1L) =>
    brief(fixture("encoded.dta"), { layout: { columns: { sid: "who", choiceL: "y", prob1: 1, prize1L, prize1R: 5 } } });
  expect(await read(1)).toEqual(["007: 1@1 | 5@1 -> 1", "A: 1@1 | 5@1 -> 0"]);
  expect(await refusal(read("prize"))).toMatch(/row 1, column "prize": the value 1 is labelled "30"/);
});

test("a damaged file gives a table no larger than itself, or a clear error", () => {
  const originals = [...names, "foreign-110.dta"].map((name) => readFileSync(fixture(name)));
  // Counts and types sit near the start, and labels and long texts near the end.
  const place = fc.oneof(fc.nat(330), fc.integer({ min: -500, max: -1 }), fc.nat(6000));
  const edits = fc.array(fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 255))), { maxLength: 5 });
  const outcomes = { read: 0, refused: 0 };
  const property = fc.property(
    fc.constantFrom(...originals),
    edits,
    fc.option(fc.nat(6000), { freq: 2 }),
    (original, changes, cut) => {
      const bytes = Buffer.from(original);
      for (const [at, byte] of changes) bytes[(at + bytes.length) % bytes.length] = byte;
      try {
        const { lines, columns } = readDta("x.dta", bytes.subarray(0, cut ?? bytes.length));
        expect(lines.length * columns.length).toBeLessThanOrEqual(bytes.length);
        outcomes.read++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(
          /^x\.dta (is a damaged Stata file|is in Stata's format|is past the limit|is empty)/,
        );
        outcomes.refused++;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 6000 });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(500);
});

test("what is written reads back, under names that Stata accepts", async () => {
  const long = "é".repeat(2000);
  const columns = Object.entries({
    ".chain": Int32Array.of(1, 2),
    "cor[r,eta]": Float32Array.of(0.1, Number.NaN),
    "r[a b]": [0.1, Infinity],
    "r[a-b]": [2147483621, null],
    in: ["007", null],
    "95%": [long, "=1+1"],
  }).map(([name, values]) => ({ name, values }));
  expect(await cellsOf(file(Buffer.concat(toDta(columns)), "out.dta"))).toEqual({
    chain: [1, 2],
    cor_r_eta: [0.1, "."],
    r_a_b: [0.1, "."],
    r_a_b_2: [2147483621, "."],
    v_in: ["007", null],
    v_95: [long, "=1+1"],
  });
});

test("format 110, which R's foreign writes, has its own types and one missing value", async () => {
  const path = fixture("foreign-110.dta");
  expect(await cellsOf(path)).toEqual({
    who: ["007", "b"],
    side: [2, 1],
    large: [2147483646, "."],
    prize: [-1250.5, "."],
  });
  expect(Object.fromEntries(readDta("x", readFileSync(path)).columns[1].labels)).toEqual({ 1: "gamble", 2: "sure" });
});

test.each([
  [111, 113],
  [120, 118],
  [121, 119],
])("format %i is laid out as %i is", async (release, like) => {
  const bytes = readFileSync(fixture(`readstat-${like}.dta`));
  if (like < 117) bytes[0] = release;
  else bytes.write(String(release), bytes.indexOf(String(like)));
  expect(await cellsOf(file(bytes))).toMatchObject({ side: [1, 2, -1, 100], note: [note, null, "é", note] });
});

test("long texts are written row by row, which is the order that other readers search them in", () => {
  const columns = ["a", "b"].map((name) => ({ name, values: [name.repeat(3000), name] }));
  const bytes = Buffer.concat(toDta(columns));
  const places = [...bytes.toString("latin1").matchAll(/GSO/g)].map(({ index }) => [
    bytes[index + 7],
    bytes[index + 3],
  ]);
  expect(places.join(" ")).toBe("1,1 1,2 2,1 2,2");
});
