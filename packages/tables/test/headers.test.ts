import { describe, expect, test } from "vitest";
import { readChoices } from "../src/index.ts";
import { brief, file, lines, refusal } from "./support.ts";

const columns = { sid: "Subject", choice: "Took", prob1: 1, prize1L: "Win", prize1R: "Sure" };
const layout = { columns, left: 1, right: 0 };
const EXPECTED = ["1: 20@1 | 6@1 -> 1", "2: 20@1 | 12@1 -> 0"];

describe("a second header", () => {
  const stacked = (...rows: string[]) => file(lines("subject,task,win,sure,took", "1,risk,20,6,1", ...rows));

  test.each([
    ["in another order", "subject,task,sure,win,took", "2,risk,12,20,0"],
    ["with more columns", "rt,subject,task,sure,win,took,age", "1.5,2,risk,12,20,0,30"],
    ["with fewer, spelled otherwise", "TOOK,Sure,Win,Subject", "0,12,20,2"],
  ])("%s names the rows below it", async (_, ...rows) =>
    expect(await brief(stacked(...rows), { layout })).toEqual(EXPECTED),
  );

  test("that lacks the answer is refused", async () => {
    const path = stacked("subject,task,win,sure,chose", "2,risk,20,12,0");
    expect(await refusal(readChoices(path, { layout }))).toMatch(/row 4, column "took": .* no such column/);
  });

  test("is not seen in answers that are named as columns are", async () => {
    const own = { columns: { ...columns, choice: "A", prize1L: 1, prize1R: 2 }, left: "A", right: "B" };
    expect(await brief(file(lines("subject,A,B,C", "u,B,A,C")), { layout: own })).toEqual(["u: 1@1 | 2@1 -> 0"]);
  });
});

describe("z-Tree's export", () => {
  const part = (start: string, ...rows: string[]) => rows.map((row) => `${start} ${row}`.replaceAll(" ", "\t"));
  const ztree = (...rows: string[]) =>
    file(lines(...part("310405_0900 1 globals", "Period NumPeriods", "1 2"), ...rows), "z.xls");
  const first = part("310405_0900 1 subjects", "Period Subject Win Sure Took Lucky", "1 1 20 6 1 0");

  test("is read from its subjects table, whose header may change", async () => {
    const path = ztree(
      ...first,
      ...part("310405_0900 2 subjects", "Period Subject Win Sure Lucky Took TimeOK", "1 2 20 12 1 0 9"),
      ...part("310405_0900 3 subjects", "Period Subject Gift", "1 1 5"),
      ...part("310405_0900 3 session", "Subject FinalProfit", "1 20"),
    );
    for (const where of [undefined, { subjects: "subjects", Period: 1 }]) {
      expect(await brief(path, { layout: { ...layout, where } })).toEqual(EXPECTED);
    }
    expect(await refusal(readChoices(path, { layout, sheet: "offers" }))).toMatch(/globals, subjects, session/);
  });

  test("loses no row to a table's name that was edited", async () => {
    const edited = (name: string) => ztree(...first, ...part(`310405_0900 1 ${name}`, "1 2 20 12 0 0"));
    expect(await brief(edited("Subjects"), { layout })).toEqual(EXPECTED);
    expect(await refusal(readChoices(edited("subject"), { layout }))).toMatch(/row 5: no header above it/);
  });

  test("numbers periods afresh in each treatment, and subjects in each session", async () => {
    const second = (start: string) => ztree(...first, ...part(start, "Period Subject Win Sure Took", "1 1 20 12 0"));
    expect((await readChoices(second("310405_0900 2 subjects"), { layout })).choices.subjects).toEqual(["1"]);
    expect(await refusal(readChoices(second("310406_1400 1 subjects"), { layout }))).toMatch(/\[session, Subject\]/);
  });
});
