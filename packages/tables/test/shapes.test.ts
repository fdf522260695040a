import { describe, expect, test } from "vitest";
import { readAnyTable, readChoices } from "../src/index.ts";
import { brief, file, lines, refusal } from "./support.ts";

const SURE = { prob1: 1, prize1L: "win", prize1R: 5 };
const EXPECTED = ["a: 7@1 | 5@1 -> 1", "a: 8@1 | 5@1 -> 0", "b: 7@1 | 5@1 -> 0", "b: 8@1 | 5@1 -> 0"];
const sorted = async (path, layout) => (await brief(path, { layout })).sort();
const suggestion = async (paths) => (await refusal(readAnyTable(paths))).split("\n\n")[1];

describe("sides that were swapped", () => {
  const layout = {
    columns: { sid: "id", choice: "resp.keys", ...SURE },
    left: "f",
    right: "j",
    swapped: { side: "right" },
  };
  const study = (...rows: string[]) => file(lines("id,win,side,resp.keys", "a,7,left,f", "a,8,right,f", ...rows));

  test("are put back", async () => expect(await sorted(study("b,7,left,j", "b,8,Right,f"), layout)).toEqual(EXPECTED));

  test("must be known on every answered row, under a code that occurs", async () => {
    expect(await refusal(brief(study("b,7,,j"), { layout }))).toMatch(/row 4, column "side": .* which way round/);
    expect(await brief(study("b,7,,"), { layout })).toHaveLength(2);
    expect(await refusal(brief(study("b,7,right.,j"), { layout }))).toMatch(/row 4.*"right." is nearly "right"/);
    expect(await refusal(brief(study(), { layout: { ...layout, swapped: { side: 2 } } }))).toMatch(
      /never has that code/,
    );
  });

  test("are asked about, and no key is taken for a lottery", async () => {
    expect(await suggestion(study("b,7,left,j"))).toMatch(
      /holds f, j:\nleft:\nright:\n.*like keys.*\nswapped: \{ side: \}/s,
    );
  });
});

describe("questions known by row order", () => {
  const layout = { columns: { sid: "id", choice: "answer", ...SURE }, left: "A", right: "B", rowOrder: true };
  const questions = { 1: { win: 7 }, 2: { win: 8 } };
  const study = (...rows: string[]) => file(lines("id,answer", "a,A", "b,B", "a,B", ...rows));

  test("take their pairs from the layout or from a second file", async () => {
    file(lines("win", "7", "8"), "pairs.csv");
    expect(await sorted(study("b,B"), { ...layout, questions })).toEqual(EXPECTED);
    expect(await sorted(study("b,B"), { ...layout, join: { file: "pairs.csv" } })).toEqual(EXPECTED);
  });

  test("are counted among the rows kept, answered or not", async () => {
    const path = file(lines("id,task,answer", "a,practice,A", "a,real,", "a,real,B"));
    expect(await sorted(path, { ...layout, questions, where: { task: "real" } })).toEqual([EXPECTED[1]]);
  });

  test("need every subject to have every row", async () => {
    expect(await refusal(sorted(study(), { ...layout, questions }))).toMatch(/"b" has 1 row for 2 questions/);
  });

  test("are suggested for a table of answers alone", async () =>
    expect(await suggestion(study("b,B"))).toContain("\nrowOrder: true"));
});

test("a layout's questions also serve a table that numbers them", async () => {
  const layout = { columns: SURE, questions: { 1: { win: 7 }, 2: { win: 8 } } };
  const study = (last: string) => file(lines("sid,question,choiceL", "a,2,0", "a,1,1", "b,1,0", last));
  expect(await sorted(study("b,2,0"), layout)).toEqual(EXPECTED);
  expect(await refusal(sorted(study("b,3,0"), layout))).toMatch(/row 5.*lists no question "3"/);
});

test("questions 1.1 and 1.10 are two", async () => {
  const layout = { columns: { choiceL: "Q{question}", ...SURE }, questions: { "1.1": { win: 7 }, "1.10": { win: 8 } } };
  expect(await sorted(file(lines("sid,Q1.1,Q1.10", "a,1,0", "b,0,0")), layout)).toEqual(EXPECTED);
});

describe("subjects in columns", () => {
  test("are those that the layout has no other use for", async () => {
    const path = file(lines("pair,win,a,b", "1,7,1,0", "2,8,0,0"));
    expect(await sorted(path, { columns: { choiceL: "{sid}", ...SURE }, ignore: "pair" })).toEqual(EXPECTED);
  });

  test("are suggested where no column holds ids", async () => {
    const path = file(lines("win,S1,S2,S3", "7,1,0,1", "8,0,0,1"));
    expect(await suggestion(path)).toContain('choice: "S{sid}"');
    const { choices } = await readChoices(path, { layout: { columns: { choiceL: "S{sid}", ...SURE } } });
    expect(choices.subjects).toEqual(["1", "2", "3"]);
  });
});

describe("a table with no header", () => {
  const numbered = EXPECTED.map((row) => row.replace("a", "1").replace("b", "2"));
  const join = { file: "pairs.txt", header: ["prize1L", "prob1", "prize1R"] };

  test.each(["\t", ",", ";", "   "])("separated by %j takes its names from the layout", async (separator) => {
    const rows = ["a 7 1", "a 8 0", "b 7 0", "b 8 0"].map((row) => ` ${row.replaceAll(" ", separator)}`);
    expect(await sorted(file(lines(...rows)), { header: ["sid", "win", "choiceL"], columns: SURE })).toEqual(EXPECTED);
  });

  test("may have a subject in each column, as is suggested, or in each row", async () => {
    file(lines("7\t1\t5", "8\t1\t5"), "pairs.txt");
    const path = file(lines("1\t0", "0\t0"));
    const finished = (await suggestion(path))
      .replace("header: []", `header: [${join.header}]`)
      .replace("left:\nright:", "left: 1\nright: 0");
    expect(await sorted(path, file(finished, "layout.yaml"))).toEqual(numbered);
    expect(
      await sorted(path, {
        header: false,
        join: { ...join, on: undefined },
        rowOrder: true,
        columns: { sid: "row", choiceL: "column{question}" },
      }),
    ).toEqual(numbered);
  });

  test("of other numbers is offered a list of names", async () => {
    expect(await suggestion(file(lines("41,.3,7", "25,.6,2", "33,.5,9", "1,.1,4")))).toContain(
      "header: [column1, column2, column3]",
    );
  });
});

test("a mistyped code under where is refused, and takes no row out in silence", async () => {
  const read = (task: string) =>
    brief(file(lines("sid,task,win,choiceL", "a,risk,7,1", `a,${task},8,0`)), {
      layout: { columns: SURE, where: { task: "risk" } },
    });
  expect(await refusal(read("risk."))).toMatch(/row 3, column "task": "risk." is nearly "risk"/);
  expect(await read("ｒｉｓｋ")).toHaveLength(2);
});

test("ids are suggested from sessions and from the names of files", async () => {
  const sessions = file(lines("session,subject,win,took", "mon,1,7,1", "tue,1,8,0"));
  expect(await suggestion(sessions)).toContain("sid: [session, subject]\n  choice: took");
  const paths = ["ann_risk_2031.csv", "bob_risk_2032.csv"].map((name) =>
    file(lines("win,key", "7,f", "8,None", "9,j"), name),
  );
  expect(await suggestion(paths)).toMatch(/files: "\{sid\}_risk_\*.csv".*unanswered: None/s);
});

test("columns with any names are suggested as questions where each subject has one row", async () => {
  const suggested = await suggestion(file(lines("id,GA,GB", "a,play,sure", "b,sure,play")));
  expect(suggested).toMatch(/choice: "\{question\}".*questions:\n {2}GA: \{\}\n {2}GB: \{\}/s);
});

test("z-Tree's export in our names needs no layout", async () => {
  const session = (name: string) =>
    ["Period Subject prob1 prize1L prize1R choiceL", "1 1 1 7 5 1"].map((row) =>
      `${name} 1 subjects ${row}`.replaceAll(" ", "\t"),
    );
  const table = await readAnyTable(file(lines(...session("310405_0900"), ...session("310406_1400"))));
  expect(table).toMatchObject({ layout: "z-Tree", choices: { subjects: ["310405_0900_1", "310406_1400_1"] } });
});
