import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  countDominated,
  describeLeftOut,
  hashChoices,
  pickCovariates,
  readBattery,
  readChoices,
} from "../src/index.ts";
import { LIMITS } from "../src/limits.ts";
import { brief, file, folder, HEADER, lines, refusal } from "./support.ts";

const ROWS = ["007,0.25,0.75,10,30.5,1,20,1", "Zoë€,0.5,0.5,0,40,1,15,0"];
const CLEAN = lines(HEADER, ...ROWS);
const EXPECTED = ["007: 10@0.25 30.5@0.75 | 20@1 -> 1", "Zoë€: 0@0.5 40@0.5 | 15@1 -> 0"];
const read = (...rows: string[]) => readChoices(file(lines(...rows)));

describe("a file as people save it", () => {
  const utf16 = Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le");
  test.each(
    Object.entries({
      clean: CLEAN,
      "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
      "spaces for separators": CLEAN.replaceAll(",", " "),
      "a BOM and Windows line ends": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "UTF-16 with tabs": utf16,
      "big-endian UTF-16": Buffer.from(utf16).swap16(),
      "Windows-1252": Buffer.from(CLEAN.replace("€", "\x80"), "latin1"),
      "quotes and spaces": CLEAN.replace(/[^,\n]+/g, ' "$&"'),
      "other spellings in the header": lines("SID, Prob 1 L,PROB2L,prize_1_L,prize2l,prob1R,prize1R,Choice L", ...ROWS),
      "title and empty rows": lines("sep=,", "Study; wave 1; lab", "", HEADER, ROWS[0], ",,,", "", ROWS[1], " "),
      "a repeated header": lines(HEADER, ROWS[0], HEADER, ROWS[1]),
      "units, totals and notes": lines(
        HEADER,
        ",%,%,(EUR),(EUR),%,€,-",
        ...ROWS,
        "Total,1,1,10,70,2,35,1",
        "Source: lab",
      ),
      "typed numbers": lines(HEADER, '="007",25%,3/4,$10,€30.50,100%,20.0,TRUE', "Zoë€,.5,.5,0,40,1,15,right"),
      "padded and empty slots": lines(
        `${HEADER},prob3L,prize3L,prob2R,prize2R`,
        `${ROWS[0]},0,99,,`,
        `${ROWS[1]},NA,.,0,`,
      ),
      "unsorted and repeated prizes": lines(
        `${HEADER},prob3L,prize3L`,
        "007,0.5,0.25,30.5,10,1,20,1,0.25,30.5",
        ROWS[1],
      ),
    }),
  )("with %s gives the same choices", async (_, content) => expect(await brief(file(content))).toEqual(EXPECTED));
});

test("ids stay exactly as written", async () => {
  const ids = ["007", "7", "1.10", "1.1", "1e3", "NA", "=1+1", "<script>", "12345678901234567890"];
  const { choices } = await read(HEADER, ...ids.map((id) => `${id},1,0,1,2,1,2,0`));
  expect([...choices.subjects].sort()).toEqual([...ids].sort());
});

test("whole ids that pandas wrote as 12.0 are whole again, and NA among them is missing", async () => {
  expect((await read(HEADER, "12.0,1,0,1,2,1,2,0", "12,1,0,1,2,1,2,0")).choices.subjects).toEqual(["12"]);
  expect(await refusal(read(HEADER, "1,1,0,1,2,1,2,0", "NA,1,0,1,2,1,2,0"))).toMatch(/row 3, column "sid": .* missing/);
});

test("unanswered and indifferent rows are counted, and indifference can count half each way", async () => {
  const path = file(lines(HEADER, ROWS[0], "a,,,,,,,", "007,1,0,1,2,1,2,NA", "b,1,0,1,2,1,2,0.5", ROWS[1]));
  const omitted = await readChoices(path);
  expect(omitted.leftOut).toEqual({ unanswered: 2, indifferent: 1, filtered: 0, notes: 0, subjects: 2 });
  expect([...omitted.lines]).toEqual([2, 6]);
  expect(describeLeftOut(omitted)).toMatch(/^Left out: 2 unanswered rows, 1 indifferent row\. .* 2 subjects/);
  const halved = await readChoices(path, { indifference: "half" });
  expect([[...halved.choices.answer], halved.halved]).toEqual([[1, 0.5, 0], 1]);
});

test("other columns are covariates where each subject has one value", async () => {
  const rest = "1,0,1,2,1,2,0";
  const data = await read(
    `${HEADER},Age,town,time,period`,
    `b,${rest},-3.5,X,1,1`,
    `a,${rest},NA,7,2,1`,
    `b,${rest},,X,3,2`,
  );
  expect(data.covariates).toEqual({ Age: [null, -3.5], town: ["7", "X"] });
  expect([data.varying, [...data.periods]]).toEqual([["time"], [1, 1, 2]]);
  expect(pickCovariates(data, ["age"])).toEqual({ age: [null, -3.5] });
  expect(Object.keys(data.choices.attributes).sort()).toEqual(["period", "time"]);
  expect(() => pickCovariates(data, ["time", "sex"])).toThrow(/^There is no covariate "sex".*Age, town/);
});

test("the hash ignores the order of rows, and nothing else", async () => {
  const hash = async (...rows: string[]) => hashChoices((await read(HEADER, ...rows)).choices);
  const first = await hash(...ROWS);
  expect(await hash(ROWS[1], ROWS[0])).toBe(first);
  for (const [old, changed] of [
    ["007", "07"],
    ["30.5", "30"],
    ["20,1", "20,0"],
  ]) {
    expect(await hash(ROWS[0].replace(old, changed), ROWS[1])).not.toBe(first);
  }
});

test("choices of a dominated lottery are counted among those that offer one", async () => {
  const { choices } = await read(HEADER, ...ROWS, "a,.5,.5,2,3,1,1,1", "a,.5,.5,2,3,1,1,0", "a,.5,.5,2,3,1,4,0");
  expect(countDominated(choices)).toEqual({ offered: 3, violated: 1 });
});

test("a battery keeps its order and its repeats", async () => {
  const pairs = await readBattery(file(lines("prob1,prize1L,prize1R,endowment", "1,9,2,5", "1,1,2,0", "1,9,2,5")));
  expect(pairs.map(({ left, endowment }) => [left[0][0], endowment])).toEqual([
    [9, 5],
    [1, 0],
    [9, 5],
  ]);
});

describe("a bad table", () => {
  test("has its faults told at once, with file, row, column and remedy", async () => {
    const bad = ["a,0.5,0.4,1,2,1,2,1", "a,50,50,1,2,1,2,1", "a,1,0,ten,2,1,2,1", ",1,0,1,2,1,2,1", "a,1,0,1,2,1,2,2"];
    expect((await refusal(read("Title", HEADER, ...bad))).split("\n")).toEqual([
      "data.csv, row 3, columns prob1L, prob2L: the probabilities sum to 0.9, not 1. Correct them.",
      expect.stringMatching(/^data.csv, row 4, column "prob1L": 50 is not between 0 and 1. Write 50% for percent/),
      expect.stringMatching(/^data.csv, row 4, column "prob2L"/),
      'data.csv, row 5, column "prize1L": "ten" is not a number. Correct it.',
      `data.csv, row 6, column "sid": the subject's id is missing. Fill it in on every row.`,
      expect.stringMatching(/^data.csv, row 7, column "choiceL": "2" is not 1 \(left\) or 0 \(right\)/),
    ]);
  });

  test("with a fault on every row gets a short message that still shows the others", async () => {
    const message = await refusal(read(HEADER, ...Array(500).fill("a,1,0,1,2,1,2,9"), "a,1,0,x,2,1,2,1"));
    expect(message).toMatch(/row 502, column "prize1L".*\n\.\.\. and 496 more faults\.$/);
  });

  test.each([
    ["nothing", "", /^data.csv is empty\.$/],
    ["blank lines", " \n\n", /^data.csv is empty\.$/],
    ["a header alone", lines(HEADER), /is empty: it has a header and no rows/],
    ["no answers", lines(HEADER, "a,1,0,1,2,1,2,"), /has no answer in column "choiceL"/],
    ["a bare choice column", CLEAN.replace("choiceL", "choice"), /does not say which code means left/],
    ["a missing column", CLEAN.replace("prize2L", "other"), /has no column prize2L\. Its columns are sid,/],
    ["two columns of one name", lines(`${HEADER},sid`, `${ROWS[0]},8`), /2 columns named "sid"/],
    ["a cut-off row", lines(HEADER, ROWS[0], "a,0.5,0.5,1"), /row 3, .* fewer cells than the header/],
    ["unquoted decimal commas", lines(HEADER, "a,0,5,0,5,1,2,1,2,1"), /row 2: .* beyond the header's 8 columns/],
    ["an open quote", lines(HEADER, `"${ROWS[0]}`, ROWS[1]), /row 2: .* quote is not closed/],
    [
      "a gap that looks like rounding",
      lines(`${HEADER},prob3L,prize3L`, "a,.33,.66,1,2,1,2,1,,9"),
      /"prob3L": a number is missing/,
    ],
    ["ids that a spreadsheet rounded", lines(HEADER, "1.23457E+15,1,0,1,2,1,2,1"), /has rounded the id/],
    ["binary data", "\x01\x02\0\x03", /not a text table/],
    ["the old workbook format", Buffer.from("d0cf11e0a1b11ae1", "hex"), /old \.xls workbook/],
    ["too many columns", lines(Array(40_000).fill("x").join()), /limit of 32,767 columns/],
    [
      "too many prizes",
      lines(Array.from({ length: 101 }, (_, i) => `prob${i + 1},prize${i + 1}`).join(), "1,1"),
      /limit is 100/,
    ],
  ])("with %s is refused", async (_, content, message) =>
    expect(await refusal(readChoices(file(content)))).toMatch(message),
  );

  test("that is absent or too large is refused unread", async () => {
    expect(await refusal(readChoices(`${folder}/none.csv`))).toMatch(/^none.csv does not exist/);
    truncateSync(file(""), LIMITS.bytes + 1);
    expect(await refusal(readChoices(`${folder}/data.csv`))).toMatch(/past the limit of 500 MiB/);
  });
});

test("more distinct ids than a column remembers are still told apart and matched", async () => {
  const rows = Array.from({ length: 70_000 }, (_, i) => `s${i},1,0,1,2,1,2,0`);
  const { choices } = await readChoices(file([HEADER, ...rows, rows[5], rows[69_000]].join("\n")));
  expect([choices.subjects.length, ...choices.subject.slice(-2)]).toEqual([70_000, 5, 69_000]);
});
