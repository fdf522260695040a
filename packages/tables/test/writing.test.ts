import { choicesFrom } from "@certeq/model";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { choicesCsv, drawsToArrow, readChoices, readDraws, toCsv } from "../src/index.ts";
import { readResultColumns } from "../src/read/result-csv.ts";
import { file, refusal } from "./support.ts";

describe("CSV", () => {
  test("keeps formulas text, and leaves numbers alone", () => {
    const texts = ["=1+1", "@x", "-a", "\t+x", "'=1", "'a", "-5", "a;=1"];
    expect(
      toCsv(texts.map((text) => ({ text })))
        .split("\n")
        .slice(1, -1),
    ).toEqual(["'=1+1", "'@x", "'-a", `"'\t+x"`, "''=1", "'a", "-5", '"a;=1"']);
    expect(
      toCsv([
        { "=a": -1.5, b: true },
        { b: Number.NaN, c: -Infinity },
      ]),
    ).toBe("'=a,b,c\n-1.5,1,\n,,-Inf\n");
  });

  test("gives back any text and any number", async () => {
    const sid = fc.string({ unit: fc.constantFrom(..."'=+-@\",;\n\t 0a€"), minLength: 1 });
    const rows = fc.array(fc.record({ sid, x: fc.double({ noNaN: true }).map((x) => x + 0) }), { minLength: 1 });
    const property = fc.asyncProperty(rows, async (given) => {
      const columns = ["sid", "x"].map((name) => ({ name, values: given.map((row) => row[name]) }));
      expect(await readResultColumns(file(toCsv(given)))).toEqual(columns);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("gives back choices exactly", async () => {
    const outcomes = fc.array(fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: 1, max: 99 })), {
      minLength: 1,
      maxLength: 5,
    });
    const lottery = outcomes.map((all) => all.map(([x, n]) => [x * 1.234, n / all.reduce((sum, [, m]) => sum + m, 0)]));
    const sid = fc.constantFrom("007", "=1+1", "'=x", "=x", 'a,"b"', "Zoë");
    const choice = fc.record({
      sid,
      left: lottery,
      right: lottery,
      endowment: fc.nat(1),
      choseLeft: fc.constantFrom(0, 0.5, 1),
    });
    const property = fc.asyncProperty(fc.array(choice, { minLength: 1 }), async (rows) => {
      const choices = choicesFrom(rows);
      expect((await readChoices(file(choicesCsv(choices)), { indifference: "half" })).choices).toEqual(choices);
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("draws", () => {
  const columns = [Float32Array.of(1, 2, 3, 4, 5, 6), Float32Array.of(0, 0.1, -1, 1e-30, 7, 8, 9).subarray(1)];
  const draws = { variables: ["mean[r]", "r[__proto__]"], chains: 2, perChain: 3, columns };

  test("are written without a copy, and read back", async () => {
    const pieces = await drawsToArrow(draws);
    expect(pieces.some(({ buffer }) => buffer === columns[0].buffer)).toBe(true);
    expect(await readDraws(file(Buffer.concat(pieces), "draws.arrow"))).toEqual(draws);
  });

  test("that are cut off are called damaged", async () => {
    const bytes = Buffer.concat(await drawsToArrow(draws));
    for (const length of [0, 20, bytes.length - 20]) {
      expect(await refusal(readDraws(file(bytes.subarray(0, length), "draws.arrow")))).toMatch(/is damaged/);
    }
  });
});
