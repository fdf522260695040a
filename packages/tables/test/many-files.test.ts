import { mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { describeLeftOut, hashChoices, readChoices } from "../src/index.ts";
import { brief, file, folder, lines, refusal } from "./support.ts";

function folderOf(files: Record<string, string>) {
  const root = mkdtempSync(join(folder, "many-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

const columns = { choice: "resp", prob1: 1, prize1L: "gain", prize1R: 5 };
const layout = { columns, left: "yes", right: "no" };
const withId = (sid) => ({ layout: { ...layout, columns: { ...columns, sid } } });
const RUNS = {
  "sub-71/sub-71_run-10_events.tsv": lines("resp\tgain", "no\t9"),
  "sub-71/sub-71_run-2_events.tsv": lines("gain\tresp", "17\tyes"),
  "sub-72/sub-72_run-1_events.tsv": lines("onset\tGain\tResp", "0\t23\tno", "6\t1\tn/a"),
};
const EXPECTED = ["71: 17@1 | 5@1 -> 1", "71: 9@1 | 5@1 -> 0", "72: 23@1 | 5@1 -> 0"];

test("a folder, a list and a zip archive are one table, with columns from the files' names", async () => {
  const root = folderOf(RUNS);
  const list = Object.keys(RUNS).map((name) => join(root, name));
  const zip = file(zipSync(Object.fromEntries(Object.entries(RUNS).map(([name, text]) => [name, Buffer.from(text)]))));
  const options = { layout: { ...layout, files: "sub-{sid}_run-{run}_events.tsv" } };
  for (const paths of [root, [list[1], list[0], list[2]], zip]) expect(await brief(paths, options)).toEqual(EXPECTED);
  expect(await brief(root, { layout: { ...options.layout, where: { run: 10 } } })).toEqual([EXPECTED[1]]);
  expect(await readChoices(root, options)).toMatchObject({
    lines: Int32Array.of(2, 2, 2),
    files: { file: Int32Array.of(0, 1, 2) },
  });
});

test("BIDS needs no pattern, and the tables that are passed over are named", async () => {
  const others = {
    "participants.tsv": "participant_id\nsub-71",
    "task.json": "{}",
    "derivatives/sub-71_events.tsv": "x",
  };
  const root = folderOf({ ...RUNS, ...others });
  expect(await brief(root, { layout })).toEqual(EXPECTED);
  expect(describeLeftOut(await readChoices(root, { layout }))).toMatch(/Passed over 2 other files: .*participants.tsv/);
});

test("logs, hidden files, results and links back are no part of a folder's table", async () => {
  const own = lines("gain,resp", "9,yes");
  const root = folderOf({
    "ann.csv": own,
    "bob.csv": own,
    "ann.log": "x",
    "~$ann.csv": "x",
    "fit/.certeq.json": "",
    "fit/choices.csv": own,
  });
  symlinkSync(root, join(root, "again"), "junction");
  expect((await readChoices(root, withId("file"))).choices.subjects).toEqual(["ann", "bob"]);
  expect((await readChoices(join(root, "ann.csv"), withId("file"))).choices.subjects).toEqual(["ann"]);
});

test("the pairs may lie among the answers", async () => {
  const root = folderOf({
    "a.csv": lines("n,resp", "2,yes"),
    "b.csv": lines("n,resp", "1,no"),
    "pairs.csv": lines("n,gain", "1,7", "2,8"),
  });
  const options = { layout: { ...withId("file").layout, join: { file: "pairs.csv", on: "n" } } };
  expect(await brief(root, options)).toEqual(["a: 8@1 | 5@1 -> 1", "b: 7@1 | 5@1 -> 0"]);
});

const one = (...rows: string[]) => lines("id,gain,resp", ...rows);

test.each([
  ["a fault", { "b.csv": one("2,9,no", "2,ten,no") }, /b.csv, row 3, column "gain"/],
  [
    "a file that names the answer otherwise",
    { "b.csv": lines("id,gain,key", "2,9,no") },
    /b.csv, row 2, column "resp": .* no such column/,
  ],
  ["a copy", { "a (1).csv": one("1,9,yes", "2,9,no") }, /is a copy of/],
  ["one table in two formats", { "a.txt": one("3,9,no") }, /may hold the same rows.*files: "\*.csv"/],
  ["ids that start again", { "b.csv": one("1,8,no", "2,8,no") }, /the id "1" is in .*a.csv too.*\[file, id\]/],
  [
    "a number that only another file could settle",
    { "b.csv": lines("id;gain;resp", "3;0,5;no"), "c.csv": one("4,1.250,no") },
    /could be 1.25 or 1250/,
  ],
])("a folder with %s is refused", async (_, others, message) => {
  const root = folderOf({ "a.csv": one("1,9,yes", "2,9,no"), ...others });
  expect(await refusal(readChoices(root, withId("id")))).toMatch(message);
});

test("a file given twice, a name that does not fit, and nothing to read are refused", async () => {
  const path = file(one("1,9,yes"));
  const options = { layout: { ...layout, files: "s{sid}.csv" } };
  expect(await refusal(readChoices([path, path], withId("id")))).toMatch(/given twice/);
  expect(await refusal(readChoices(path, options))).toMatch(/does not fit the layout's files/);
  expect(await refusal(readChoices(folderOf(RUNS), options))).toMatch(/holds no file named like "s\{sid\}.csv"/);
  expect(await refusal(readChoices(folderOf({})))).toMatch(/holds no files/);
  expect(await refusal(readChoices([]))).toMatch(/at least one file/);
});

test("a table gives the same choices however its subjects' files order and separate their columns", async () => {
  const answers = fc.array(fc.record({ gain: fc.nat(50), resp: fc.constantFrom("yes", "no") }), {
    minLength: 1,
    maxLength: 4,
  });
  const names = fc.shuffledSubarray(["id", "gain", "resp", "rt"], { minLength: 4 });
  const subject = fc.record({ answers, names, separator: fc.constantFrom(",", ";", "\t") });
  const property = fc.asyncProperty(fc.array(subject, { minLength: 1, maxLength: 4 }), async (subjects) => {
    const texts = subjects.map(({ answers, names, separator }, id) =>
      lines(
        ...[names, ...answers.map((row) => names.map((name) => ({ id, rt: 1, ...row })[name]))].map((cells) =>
          cells.join(separator),
        ),
      ),
    );
    const whole = one(
      ...subjects.flatMap(({ answers }, id) => answers.map(({ gain, resp }) => `${id},${gain},${resp}`)),
    );
    const root = folderOf(Object.fromEntries(texts.map((text, id) => [`${id}.csv`, text])));
    const hash = async (paths) => hashChoices((await readChoices(paths, withId("id"))).choices);
    const expected = await hash(file(whole));
    expect(await hash(readdirSync(root).map((name) => join(root, name)))).toBe(expected);
    expect(await hash(file(texts.join("").replace(/[;\t]/g, ",")))).toBe(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
