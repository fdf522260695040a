import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "@certeq/task";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readChoices } from "../src/index.ts";
import { LIMITS } from "../src/limits.ts";
import { readR } from "../src/r/read.ts";
import { inflate } from "../src/read/inflate.ts";
import { readJson } from "../src/read/json.ts";
import { readTable } from "../src/read/table-file.ts";
import { readSav } from "../src/spss/read.ts";
import { brief, cellsOf, file, fixture, HEADER, lines, refusal } from "./support.ts";

const SAV = ["none", "byte", "zsav"].map((way) => `spss-${way}.sav`);
const LABELS = { 1: "Option A", 2: "Café", "-1": "Don't care" };
const bytesOf = (name: string) => readFileSync(fixture(name));
const labelsOf = async (name: string) =>
  Object.fromEntries((await readTable(fixture(name), () => false)).columns[1].labels);

test.each(SAV)("%s holds what was put in it, less the values declared missing", async (name) => {
  expect(await cellsOf(fixture(name))).toEqual({
    who_took_part: ["007", "Zoë", "=1+1", "007"],
    side: [1, 2, -1, 100],
    small: [-32767, 0, null, 5],
    large: [-2147483647, 0, 2147483620, 5],
    chance: [0.1, 0.875, null, 0.33333334],
    prize: [-1250.5, 1e300, null, 0.1],
    note: ["loné ".repeat(120).trim(), null, "é", "x"],
  });
  expect(await labelsOf(name)).toEqual(LABELS);
});

describe("R's files", () => {
  const STUDY = {
    who: ["007", "Zoë", "=1+1", "007"],
    side: [1, 2, -1, 100],
    n: [1, 2, 3, 4],
    text: ["10", null, "30", "40"],
    took: ["TRUE", "FALSE", null, "TRUE"],
    chance: [0.1, 0.875, null, 0.33333334],
    note: [null, null, "é", "NA"],
    sorted: [1, 2, 3.5, "Infinity"],
    long: ["9007199254740993", null, "1", "-2"],
  };

  test.each(["study-2.rds", "study-3.rds"])("%s holds what was put in it", async (name) => {
    expect(await cellsOf(fixture(name))).toEqual(STUDY);
    expect(await labelsOf(name)).toEqual(LABELS);
  });

  test("of a workspace's data frames, the one with the expected names is read, or else the user chooses", async () => {
    const path = fixture("workspace.RData");
    expect(await refusal(cellsOf(path))).toMatch(/several data frames: study, wide. Choose one with `sheet`/);
    expect(await cellsOf(path, "study")).toEqual(STUDY);
    expect(await cellsOf(path, "2")).toEqual({ q1: [1, 0], "row.names": ["ann", "bob"] });
    expect((await readTable(path, (name) => name in STUDY)).lines).toHaveLength(4);
  });

  test("with no data frame, or nested without end, are refused", async () => {
    const nested = (depth: number) =>
      file(Buffer.from(`580a00000002${"00".repeat(8)}${"0000001300000001".repeat(depth)}000000fe`, "hex"));
    expect(await refusal(cellsOf(nested(3)))).toMatch(/holds no data frame/);
    expect(await refusal(cellsOf(nested(100_000)))).toMatch(/limit of 500 levels/);
  });
});

test.each([
  ["SPSS", SAV.map(bytesOf), readSav],
  [
    "R",
    [bytesOf("study-2.rds"), ...["study-3.rds", "workspace.RData"].map((name) => gunzipSync(bytesOf(name)))],
    readR,
  ],
  [
    "JSON",
    [
      Buffer.from(
        JSON.stringify([
          { a: 1, b: "some text" },
          { b: [1], c: null },
        ]),
      ),
    ],
    readJson,
  ],
])("a damaged %s file gives a whole table or a clear error", (_, originals, read) => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 255))), { maxLength: 4 });
  const outcomes = { read: 0, refused: 0 };
  const property = fc.property(
    fc.constantFrom(...originals),
    edits,
    fc.option(fc.nat(), { freq: 2 }),
    (original, changes, cut) => {
      const bytes = Buffer.from(original);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      try {
        const table = read("x", bytes.subarray(0, cut === null ? undefined : cut % bytes.length), {
          expects: () => false,
          sheet: "study",
        });
        expect(
          table.columns.every(
            ({ codes, cells }) => codes.length === table.lines.length && codes.every((code) => code < cells.length),
          ),
        ).toBe(true);
        outcomes.read++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcomes.refused++;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});

describe("a packed table", () => {
  const CSV = Buffer.from(lines(HEADER, "a,1,0,1,2,1,2,0"));

  test.each([
    ["gzip", gzipSync(CSV)],
    [
      "zip",
      zipSync({ "study/data.csv": CSV, "__MACOSX/study/._data.csv": Buffer.of(0), "README.txt": Buffer.from("Hi") }),
    ],
    ["both", zipSync({ "data.csv.gz": gzipSync(CSV) })],
  ])("in %s is read", async (_, bytes) => expect(await brief(file(bytes))).toEqual(["a: 1@1 | 2@1 -> 0"]));

  test("that is cut off or altered is called damaged", async () => {
    const zip = Buffer.from(zipSync({ "data.csv": CSV }, { level: 0 }));
    zip[zip.indexOf("a,1,0") + 2] ^= 1;
    for (const bytes of [gzipSync(CSV).subarray(0, 40), zip, zip.subarray(0, 60)]) {
      expect(await refusal(readChoices(file(bytes)))).toMatch(/is damaged/);
    }
  });

  test("is unpacked no further than the limit", () => {
    const bytes = gzipSync(Buffer.alloc(2000));
    expect(inflate("x", bytes, LIMITS.bytes - 2000)).toHaveLength(2000);
    expect(() => inflate("x", bytes, LIMITS.bytes - 1999)).toThrow(/unpacks past the limit of 500 MiB/);
  });
});

test("jsPsych's JSON is a table whose rows need not have every key", async () => {
  const rows = [
    { trial_type: "instructions", view: [{ page: 1 }] },
    { trial_type: "choice", response: "f", won: true, rt: null },
  ];
  expect(await cellsOf(file(JSON.stringify(rows, null, 1)))).toEqual({
    trial_type: ["instructions", "choice"],
    view: ['[{"page":1}]', null],
    response: [null, "f"],
    won: [null, "true"],
    rt: [null, null],
  });
});

test.each([
  ["PAR1\x15\x04", /Parquet.*to_csv/],
  ["MATLAB 5.0 MAT-file, Platform", /MATLAB.*writetable/],
  ["\x80\x04\x95", /pickle/],
  ["SQLite format 3\0", /SQLite/],
  ["\xFD7zXZ\0", /xz\. Unpack it/],
  ["<!DOCTYPE html>", /web page/],
  ['{"trials": []}', /JSON, but not a list/],
  [Buffer.from(zipSync({ "content.xml": Buffer.of() })).toString("latin1"), /OpenDocument/],
])("a format that is not read is named, with the way out (%#)", async (start, message) => {
  expect(await refusal(readChoices(file(Buffer.from(start, "latin1"))))).toMatch(message);
});
